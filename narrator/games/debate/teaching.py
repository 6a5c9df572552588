"""The rules as the host teaches them, each variant in under a minute."""

from narrator.core.words import counted
from narrator.games.debate.state import Rules


def teach(variant: str, rules: Rules, wake_word: str) -> list[str]:
    turns = {1: "once", 2: "twice"}.get(rules.turns_as_judge, f"{rules.turns_as_judge} times")
    hand = f"You each hold {counted(rules.hand_size, 'card')}, with silly nouns on them."
    no_hands = "Without phones or printed cards, I just deal you a noun at random."
    aloud = "Without phones or printed cards, I read you three to choose from."
    in_turn = "Then you take turns to argue that yours is the best answer."
    chime = "Nobody may interrupt until the chime." if rules.protected_seconds else ""
    actions = "Action cards reverse the question, pass the nouns round, or swap your hand."
    actions = actions if rules.action_cards else ""
    award = f"The judge gives the point by saying {wake_word}, and who wins."
    ending = f"When everyone has judged {turns}, the most points wins."
    judge = "Each round, one of you is the judge."
    debating = [no_hands if variant == "consensus" else aloud, in_turn, chime, actions]
    match variant:
        case "unhinged":
            lines = [
                judge,
                "I read a question, and deal everyone else a noun at random.",
                "Argue that yours is the best answer, however hopeless. There are no turns, so jump in.",
                award,
                ending,
            ]
        case "consensus":
            lines = [
                hand,
                "I read a question, and everyone secretly plays a noun.",
                *debating,
                f"There's no judge. When you agree, say {wake_word}, and who wins.",
                "If you can't agree, phone a friend, or void the round.",
                f"After {counted(rules.turns_as_judge, 'round')} per player, the most points wins.",
            ]
        case _:
            play = "I read a question, and the others secretly play a noun."
            lines = [hand, judge, play, *debating, award, ending]
    return [line for line in lines if line]
