"""Labelled questions. A row is a game or "lobby", the keys of the right answers or "none", and the words."""

from dataclasses import dataclass
from pathlib import Path

from narrator.core.teaching.answering import at_hand
from narrator.core.teaching.matching import Matcher
from narrator.games import all_games

GAMES = all_games()
PLAYERS = ("Ana", "Ben", "Cleo", "Dev")


@dataclass(frozen=True)
class Question:
    said: str
    standard: str
    at_hand: list[bool]
    right: frozenset[str]  # empty if no answer fits


def read(name: str, matcher: Matcher) -> list[Question]:
    games = {"lobby": None} | {game.name: game for game in GAMES}
    questions = []
    for row in Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").splitlines():
        game, keys, said = row.split("\t")
        right = frozenset(keys.split(",")) - {"none"}
        if unknown := right.difference(matcher.keys):
            raise SystemExit(f"{name}.tsv names no answer: {', '.join(unknown)}")
        standard, _ = matcher.without_names(said, PLAYERS)
        questions.append(Question(said, standard, at_hand(matcher, games[game]), right))
    return questions
