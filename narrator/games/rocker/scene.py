"""What lies on the table in each phase. It is given the public state only."""

import re
from collections.abc import Mapping

from narrator.core.scene import Card, Scene
from narrator.core.words import listed
from narrator.games.rocker.state import Public


def scene(public: Public) -> Scene:
    doctor = public.psychiatrist
    match public.phase:
        case "leaving" | "choosing" | "preparing" | "questions" | "giving_up":
            return Scene(star=doctor, cards=(Card(note="The Quirk", side="down"),) * public.halves)
        case "verdict":
            ballots = _ballots(public) if public.decided else ()
            return Scene(f"{doctor} guesses", cards=ballots, covers=("Still to vote",))
        case "voting":
            ballots = () if public.method == "pointing" else _ballots(public)
            return Scene("The Quirk was", cards=ballots, covers=("Still to vote",))
        case "most" | "tie":
            return Scene("The Quirk was", cards=tuple(Card(player=name) for name in public.candidates))
        case "over":
            return Scene(highlights=_highlights(public))
    return Scene(cards=(Card(note="Who will it be?", emblem="rocking-chair"),))


def guessed(guess: str) -> str:
    """As it reads on a card, without the words that only address the host."""
    words = re.sub(r"(?i)^(my|our) (\w+ )?guess is,? (that )?", "", guess)
    return words[:1].upper() + words[1:]


def _ballots(public: Public) -> tuple[Card, ...]:
    return tuple(
        Card(player=name, side="down" if name in public.decided else "absent") for name in public.patients
    )


def _leaders(tally: Mapping[str, int]) -> str:
    named = {name: count for name, count in tally.items() if name}
    return listed([name for name, count in named.items() if count == max(named.values())])


def _highlights(public: Public) -> tuple[tuple[str, str], ...]:
    titles = {"Best performer": _leaders(public.acclaim), "Most off their rocker": _leaders(public.shouts)}
    return tuple(each for each in titles.items() if each[1])
