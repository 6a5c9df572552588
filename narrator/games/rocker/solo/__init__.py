"""Off Your Rocker for one or two players: the host is the Patient."""

from narrator.core.game import Game
from narrator.games.rocker.solo.game import Solo


def create() -> Game:
    return Solo()
