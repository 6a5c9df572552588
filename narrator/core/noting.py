"""What the host notes of a game as it goes, for other evenings."""

from msgspec.structs import replace

from narrator.core.game import is_for_one
from narrator.core.match import Match
from narrator.core.memory import Company, Memory, Outcome


def outcome_of(match: Match) -> Outcome | None:
    standing = match.standing
    if standing.winners is None or is_for_one(match.game):
        return None
    scoreless = standing.house and standing.house.scoreless
    scores = {} if scoreless else {name: standing.scores[name] for name in standing.players}
    return Outcome(match.game.title, scores, () if standing.winners == standing.players else standing.winners)


def noted(memory: Memory, match: Match, outdated: Outcome | None, outcome: Outcome | None) -> Memory:
    """`outdated` is what was noted of this same game, before an undo or a correction."""
    players, preferences = match.standing.players, match.preferences
    memory = memory.having_played(match.game.name, players)
    if is_for_one(match.game):
        return memory
    outcomes = tuple(each for each in (*memory.outcomes, outcome) if each and each is not outdated)
    return replace(
        memory, company=Company(players, preferences.low_vision, preferences.rate), outcomes=outcomes
    )
