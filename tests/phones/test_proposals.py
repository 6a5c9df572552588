"""A tap that decides for the group: who sees it, who may stop it, and when it goes ahead."""

import pytest

from narrator.phones.proposals import OBJECTION_SECONDS
from tests.phones.party import Counter
from tests.table import NAMES, Table


@pytest.fixture
def counter(home):
    """Ben has asked for another card."""
    counter = Counter(Table(secrets="phones"), home)
    counter.phones = [counter.phone(name) for name in NAMES[:4]]
    counter.say("Ana")
    counter.card = counter.table.state.card
    counter.phones[1].press("Another card", propose=True)
    return counter


def redrawn(counter):
    return counter.table.state.card != counter.card


def test_it_goes_ahead_when_nobody_objects(counter):
    counter.wait(OBJECTION_SECONDS - 0.1)
    assert not redrawn(counter)
    counter.wait(0.2)
    assert redrawn(counter) and not any("question" in phone.screen for phone in counter.phones)


def test_it_goes_ahead_at_once_when_all_agree_by_either_button(counter):
    *_, cleo, dev = counter.phones
    cleo.press("Another card", propose=True)
    assert not redrawn(counter)
    dev.answer(True)
    assert redrawn(counter)


@pytest.mark.parametrize(("objector", "notice"), [(1, None), (2, "Cleo says wait, so that did nothing.")])
def test_it_can_be_withdrawn_or_stopped(counter, objector, notice):
    counter.phones[objector].answer(False)
    counter.wait(OBJECTION_SECONDS)
    assert not redrawn(counter) and counter.phones[1].screen.get("notice") == notice


def test_the_psychiatrist_has_no_say(counter):
    assert counter.phones[0].answer(False)["refused"]
    counter.wait(OBJECTION_SECONDS)
    assert redrawn(counter)


def test_it_is_dropped_when_the_game_moves_on(counter):
    counter.say("Narrator, Quirk one")
    counter.wait(OBJECTION_SECONDS)
    assert not redrawn(counter)


def test_one_thing_is_proposed_at_a_time_and_never_a_secret(counter):
    cleo = counter.phones[2]
    assert "First settle" in cleo.press("Start the questions", propose=True)["notice"]
    cleo.answer(False)
    assert cleo.press("choose", propose=True)["refused"]
    assert counter.card[0].text not in "".join(counter.phones[0].received)
