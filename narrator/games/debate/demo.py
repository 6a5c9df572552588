"""What the demo's synthetic players say. They know only what the table knows."""

from narrator.core.game import Cue, Table
from narrator.core.words import varied
from narrator.games.debate.state import Public

_ARGUMENTS = (
    "It has to be {}, and you all know it.",
    "Just picture {} for a moment.",
    "Has {} ever let any of you down?",
    "My grandmother always trusted {}.",
    "Science is firmly on the side of {}.",
)


def cues(public: Public, table: Table) -> list[Cue]:
    now, number = public.round, public.number

    def command(text: str, speaker: str = public.leader) -> Cue:
        return Cue((speaker,), f"{table.wake_word}, {text}")

    def argument(name: str) -> Cue:
        line = varied(number + now.debaters.index(name), *_ARGUMENTS)
        return Cue((name,), line.format(now.noun_of(name) or "my card"))

    if public.phase in ("dealing", "over"):
        return []
    if public.phase == "youngest":
        return [Cue((public.players[0],), f"{public.players[-1]} is the youngest.")]
    if now.asked:
        nouns = now.open_hands[now.asked]
        place = number % len(nouns)  # the number is for when the noun was not heard
        return [Cue((now.asked,), said) for said in (f"I'll take {nouns[place]}.", f"Number {place + 1}.")]
    if now.waiting and now.dealt_hands:
        return [command(f"play for {now.waiting[0]}.")]
    if now.waiting:
        return [Cue((now.waiting[0],), f"Number {now.debaters.index(now.waiting[0]) + 1}.")]
    if public.phase == "choosing":
        return [command("ready.")]
    if now.speaker:
        return [argument(now.speaker), command("next.")]
    script = [] if now.in_turn else [argument(name) for name in now.debaters[:3]]
    asides = {2: "what's the question?", 3: "who has what?", 4: "what's the score?"}
    if number in asides:
        script.append(command(asides[number], now.debaters[0]))
    if now.judge is None and number == 2:
        return [*script, command("void the round.")]
    return [*script, command(f"{now.debaters[number * number // 3 % len(now.debaters)]} wins.")]
