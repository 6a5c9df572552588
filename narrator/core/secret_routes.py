"""Where secret cards go, given what the table asked for and what it has."""

from collections.abc import Collection
from typing import Literal

from narrator.core.game import Secrets, Table

# "slips" come from a printer during the game; "printed" cards were made beforehand.
Route = Literal["phones", "shared-phone", "slips", "printed", "spoken", "own-cards"]


def choose_route(wanted: Secrets, table: Table, holders: Collection[str], phones_needed: float) -> Route:
    """`holders` get cards, and `phones_needed` of them must have a phone for "auto" to use phones."""
    if wanted == "print":
        return "slips" if table.printer else "printed"
    if wanted != "auto":
        return wanted
    if len(table.phones.intersection(holders)) >= phones_needed:
        return "phones"
    if table.shared_phone:
        return "shared-phone"
    return "slips" if table.printer and not (table.printer_off or table.low_vision) else "spoken"
