"""Who the cards are for: the youngest player's age, and whether they must be simple."""

import re
from dataclasses import dataclass
from typing import Protocol

from narrator.core.cards import Entry

YOUNGEST = 6  # no card of ours is marked for less, so a younger child gets these


class Marked(Protocol):
    @property
    def age(self) -> int:
        """The youngest that it suits; 0 for anybody."""

    @property
    def simple(self) -> bool:
        """Whether it is familiar, and easy to keep in mind."""


@dataclass(frozen=True)
class Audience:
    age: int | None = None  # of the youngest player
    simple: bool = False

    def suits(self, card: Marked) -> bool:
        old_enough = not self.age or card.age <= max(self.age, YOUNGEST)
        return old_enough and (card.simple or not self.simple)


def age_of(entry: Entry) -> int:
    """From an `age` column: "9", "9+" or "9 to 12"."""
    found = re.search(r"\d{1,2}", _cell(entry, "age"))
    return int(found[0]) if found else 0


def is_simple(entry: Entry) -> bool:
    """Players chose their own cards for their own table, so these count unless they say otherwise."""
    return _cell(entry, "simple") not in ("no", "n", "false", "0")


def _cell(entry: Entry, column: str) -> str:
    cells = (values for name, values in entry.details.items() if name.strip().casefold() == column)
    return " ".join(value for values in cells for value in values).strip().casefold()
