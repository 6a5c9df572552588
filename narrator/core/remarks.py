"""What a host who has been following the game might say of it. A few words, and not every round."""

from collections.abc import Mapping, Sequence

from narrator.core.words import NUMBER_WORDS, varied

Scores = Mapping[str, int]

_COMEBACK = 2  # points behind
_STREAKS = (3, 5, 8)  # rounds; between these it is no news


def _leaders(scores: Scores) -> list[str]:
    return [name for name, points in scores.items() if points == max(scores.values())]


def came_back(name: str, history: Sequence[Scores]) -> int:
    """The furthest that this player has been behind. `history` has the scores after each round."""
    return max(
        (max(scores.values()) - scores.get(name, max(scores.values())) for scores in history), default=0
    )


def streak(name: str, history: Sequence[Scores]) -> int:
    """For how many rounds running this player has scored, up to the latest."""
    points = [0, *(scores.get(name, 0) for scores in history)]
    return next(
        (back for back in range(len(history)) if points[-1 - back] <= points[-2 - back]), len(history)
    )


def on_the_round(scorers: Sequence[str], history: Sequence[Scores]) -> str:
    """On the last round of `history`. Empty when nothing stands out."""
    if len(history) < _STREAKS[0]:
        return ""
    *_, before, now = history
    turn, leaders = len(history), _leaders(now)
    for name in scorers:
        if leaders == [name] != _leaders(before) and came_back(name, history) >= _COMEBACK:
            return varied(turn, f"Quite a comeback, {name}.", f"{name} leads. Who knew?")
    running = [name for name in scorers if streak(name, history) in _STREAKS]
    if len(running) == 1:
        count = NUMBER_WORDS[streak(running[0], history)].title()
        return varied(turn, f"{count} in a row, {running[0]}.", f"{count} running. Steady, {running[0]}.")
    late = [name for name in scorers if not before.get(name) and max(before.values()) > _COMEBACK]
    return varied(turn, f"At last, {late[0]}.", f"Worth the wait, {late[0]}.") if len(late) == 1 else ""
