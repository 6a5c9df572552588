"""The result, and the moments worth recalling. It is given the public state only."""

from collections.abc import Mapping

from narrator.core import remarks
from narrator.core.words import counted, listed, sentence
from narrator.games.rocker.state import Public

_SPOKEN = 3  # highlights; the screens may show more
_COMEBACK = 2  # points behind


def result(public: Public) -> str:
    winners = public.winners or ()
    points = counted(public.scores[winners[0]], "point")
    if public.house.scoreless:
        return "That's the game. Well played, everyone!"
    if winners == public.everyone:
        return f"It's a draw, with {points} each."
    return f"{listed(winners)} {'share the win' if len(winners) > 1 else 'wins'}, with {points}!"


def recap(public: Public) -> list[str]:
    gone = not public.point_cards_left and not public.house.sets_length
    moments = [] if public.house.plain else highlights(public)[:_SPOKEN]
    lines = [f"{title}: {sentence(text)}" for title, text in moments]
    return [*["The Point Cards are gone."] * gone, result(public), *lines]


def _leaders(tally: Mapping[str, int]) -> list[str]:
    named = {name: count for name, count in tally.items() if name}
    return [name for name, count in named.items() if count == max(named.values())]


def highlights(public: Public) -> list[tuple[str, str]]:
    """Titles and texts, the best first."""
    rounds, found = [*public.past, public.this_round], []
    if 0 < len(best := _leaders(public.acclaim)) < len(public.everyone):
        found.append((f"Best performer{'s' if len(best) > 1 else ''}", listed(best)))
    loudest = max(rounds, key=lambda each: each.shouts)
    if culprits := _leaders(public.shouts):
        found.append(("Most often off their rocker", listed(culprits)))
    elif loudest.shouts:
        found.append(
            ("The rowdiest round", f"{loudest.psychiatrist}'s, with {counted(loudest.shouts, 'shout')}")
        )
    for name in () if public.house.scoreless else (public.winners or ())[:1]:
        if (behind := remarks.came_back(name, [each.scores for each in rounds])) >= _COMEBACK:
            found.append(("The comeback", f"{name}, from {counted(behind, 'point')} behind"))
    if quickest := min((each for each in rounds if each.solved), key=lambda each: each.misses, default=None):
        tries = f"in {quickest.misses + 1} guesses" if quickest.misses else "at the first guess"
        found.append(("Quickest solve", f"{quickest.psychiatrist}, {tries}"))
    unsolved = (each for each in rounds if each.quirks and not each.solved)
    if hardest := max(unsolved, key=lambda each: each.misses, default=None):
        found.append((f"The one that fooled {hardest.psychiatrist}", hardest.quirks[0]))
    return found
