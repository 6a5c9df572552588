"""A Quirk is read only on a fresh word that the Psychiatrist is out."""

import random

import pytest

from narrator.core.outputs import Say
from tests.table import NAMES, Table

OUT = "{} is out"
MAY_BRING_BACK = (
    "{} is back",
    "use phones",
    "no phones",
    "share one phone",
    "pause",
    "resume",
    "wait",
    "ready",
)
OTHERS = (
    "one", "both Quirks", "just one Quirk", "another card", "read the Quirk again", "repeat", "undo",
    "continue", "easy Quirks", "low vision mode", "I forgot the Quirk", "change the judge", "skip this round",
    "the youngest is nine", "cards for any age",
)  # fmt: skip


def was_read(table):
    return any(isinstance(output, Say) and output.secret for output in table.last)


def test_changing_the_route_needs_the_word_again():
    table = Table(secrets="spoken", phones=NAMES[:4])
    table.say(
        "Ana", "Narrator, Ana is out", "Narrator, use phones", "Narrator, Ana is back", "Narrator, no phones"
    )
    assert not was_read(table)
    table.say("Narrator, Ana is out")
    assert was_read(table)


def test_once_she_has_been_called_back_the_host_asks():
    table = Table(secrets="spoken")
    table.say("Ana", "Narrator, Ana is out", "one")
    assert table.say("Narrator, read the Quirk again") == "Is Ana still out of the room?"
    table.say("yes")
    assert was_read(table)


@pytest.mark.parametrize("seed", range(6))
def test_at_random_with_changes_of_route_undo_and_resume(seed):
    """`away` is who a listener at the table knows to be out. It never looks at what the game believes."""
    rng, options = random.Random(seed), {"phones": [*NAMES[:4], "*"]}
    table = Table(secrets="spoken", cards={"quirks": [f"You are zorp{n}" for n in range(30)]}, **options)
    table.say("Ana", "Narrator, a hundred rounds")
    away, readings, saved = None, 0, []
    for _ in range(200):
        lead = table.evening.match.standing.lead
        line = rng.choice(rng.choice([(OUT, "no phones", "undo"), MAY_BRING_BACK, OTHERS, OTHERS]))
        if line == "resume":
            saved = table.outputs
            table = table.resumed(**options)
            table.outputs, said = saved + table.outputs, table.opening
        else:
            said = table.wait(130) if line == "wait" else table.say(f"Narrator, {line.format(lead)}")
        if line == OUT:
            away = lead
        elif line in MAY_BRING_BACK and "That's how we're playing" not in said:
            away = None
        if was_read(table):
            readings += 1
            assert away == table.evening.match.standing.lead, line
        if f"Call {lead} back" in said:
            away = None
        if not table.evening.match.standing.lead:
            table.say("Ana")
    assert readings
