"""The moments that the screens stage. Like the dialogue, they are given the public state only."""

from narrator.core.scene import Card, Moment
from narrator.games.debate import events
from narrator.games.debate.cards import NOTES
from narrator.games.debate.state import Public


def moments(public: Public, event: events.Event) -> list[Moment]:
    now = public.round
    match event:
        case events.Dealt() if now.wild:
            wild = Card(now.wild, note=NOTES[now.wild], kind="special")
            return [Moment("reveal", "Wild card!", (wild,), cue=now.wild)]
        case events.Revealed() if now.actions:
            cards = tuple(Card(action, name, NOTES[action], kind="special") for name, action in now.actions)
            return [Moment("reveal", "Action!", cards, cue=cards[0].text)]
        case events.Decided(result) if result.winner:
            question = f"The opposite of: {result.question}" if result.opposite else result.question
            won = Card(result.noun, result.winner, question, lit=True)
            title = "Well argued, {}!" if public.house.scoreless else "{} wins the round!"
            return [Moment("points", title.format(result.winner), (won,))]
        case events.Decided():
            return [Moment("news", "The round is void")]
    return []
