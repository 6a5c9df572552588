"""What a session asks the host to do. The host saves first, and then does the rest in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from narrator.core.cards import Slip
from narrator.core.memory import Memory
from narrator.core.record import Header, Line

SoundName = Literal["listening", "shout", "point", "time_up", "chime", "beat"]


@dataclass(frozen=True)
class Say:
    text: str
    secret: bool = False  # never repeated, cached or put on a screen


@dataclass(frozen=True)
class Sound:
    name: SoundName


@dataclass(frozen=True)
class Print:
    slip: Slip


@dataclass(frozen=True)
class Hush:
    """Stop speaking."""


@dataclass(frozen=True)
class Understood:
    text: str
    intent: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scored:
    scores: Mapping[str, int]


@dataclass(frozen=True)
class Ended:
    winners: tuple[str, ...]
    scores: Mapping[str, int]


@dataclass(frozen=True)
class Save:
    """A header starts a new save; anything else is appended."""

    line: Header | Line


@dataclass(frozen=True)
class Seen:
    """These cards have been used, and should not come up on another evening."""

    deck: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Renamed:
    old: str
    new: str | None  # None when the player was taken off the lobby's list


@dataclass(frozen=True)
class Remember:
    """This replaces all that is kept between evenings."""

    memory: Memory


@dataclass(frozen=True)
class EraseSaves:
    keep_current: bool


@dataclass(frozen=True)
class Reopened:
    """From here on, saves go to the unfinished game that was just found."""


@dataclass(frozen=True)
class Quit:
    pass


Speech = Say | Sound | Print
Output = (
    Speech
    | Hush
    | Understood
    | Scored
    | Ended
    | Save
    | Seen
    | Renamed
    | Remember
    | EraseSaves
    | Reopened
    | Quit
)
