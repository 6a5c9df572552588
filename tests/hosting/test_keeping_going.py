"""Nudges, hints, a forgotten Quirk, and Debate by ear."""

import pytest

from narrator.core.page import SHARED_PHONE
from tests.rocker.setting import CARD, questioning
from tests.table import NAMES, Table


def test_a_stalled_table_gets_one_nudge_and_a_talking_one_none():
    table = questioning()
    assert not [line for _ in range(8) if (line := table.say("I had toast") + table.wait(20))]
    assert table.wait(300).count("Stuck, Ana?") == 1


def test_a_nudge_waits_for_speech_that_is_not_yet_recognised():
    table = Table()
    assert not [out for _ in range(90) for out in table.session.tick(1.0, unheard_for=0.5)]
    assert "Who's the first Psychiatrist?" in table.wait(5)


def test_wrong_guesses_are_recalled():
    table = questioning()
    table.say("Narrator, my guess is every answer has to rhyme", "Narrator, my guess is you are on a boat")
    said = table.say("no", "Narrator, what have I guessed so far?")
    assert said == "Wrong so far: Every answer has to rhyme. You are on a boat."


def test_hints_need_the_patients_and_run_out_before_the_answer():
    table = Table(secrets="spoken", phones=NAMES[:4])
    table.say("Ana", "Narrator, Ana is out", "one", "Narrator, ready")
    assert "Hint" not in table.say("Narrator, give me a hint", "no")
    table.say("Narrator, give me a hint")
    assert table.tap("Ana", "Yes") == ""
    hints = [table.tap("Ben", "Yes"), *(table.say("Narrator, another hint", "yes") for _ in range(2))]
    assert [hint[:7] for hint in hints] == ["Hint 1:", "Hint 2:", "Hint 3:"]
    assert table.state.played[0].text not in " ".join(hints)
    assert "last hint" in table.say("Narrator, another hint")


def test_a_forgotten_quirk_is_read_once_the_psychiatrist_is_out_and_the_timer_waits():
    table = questioning()
    table.say("Narrator, start the timer")
    assert "penguins" not in table.say("Narrator, I've forgotten the Quirk") + table.wait(40)
    assert "penguins" in table.say("Narrator, Ana is out")
    assert "penguins" not in table.say("Narrator, repeat") + table.say("Narrator, ready")
    assert "penguins" not in table.say("Narrator, Ana is out")
    table.wait(10)
    assert table.page("#").clock.remaining == 170


def test_a_patient_with_a_phone_is_sent_to_it():
    assert "on your phone" in questioning(phones=["Ben"]).say("Narrator, Ben has forgotten the Quirk")


@pytest.mark.parametrize("then", [(), ("Narrator, undo",)])
def test_the_shared_phone_shows_the_quirk_again_when_asked_aloud(then):
    table = Table(secrets="shared-phone", phones=[SHARED_PHONE], cards={"quirks": CARD})
    table.say("Ana", "Narrator, one", "Narrator, ready", *then)
    assert table.page(SHARED_PHONE).secret is None
    assert "No peeking, Ana" in table.say("Narrator, I forgot the Quirk")
    assert "penguins" in repr(table.page(SHARED_PHONE).secret)
    table.say("Narrator, ready")
    assert table.page(SHARED_PHONE).secret is None


def test_the_recap_names_whose_round_the_shouts_were_in():
    table = questioning()
    said = table.say("You're off your rocker!", "Narrator, end the game", "yes")
    assert "Ana's, with 1 shout" in said


def test_classic_is_played_by_ear():
    table = Table("debate", low_vision=True, wild_cards=False)
    said, hands = table.say("Ana"), table.state.public.round.open_hands
    assert [len(hand) for hand in hands.values()] == [3, 3, 3]
    assert all(noun in said for noun in hands["Ben"])
    assert table.say(f"My uncle once had {hands['Ben'][0]} in his garden") == ""
    assert f"Just say a number. 1: {hands['Ben'][0]}." in table.wait(5)
    table.say(hands["Ben"][2], f"I'll take {hands['Cleo'][0]}", "the second one")
    chosen = [answer.noun for answer in table.state.public.round.answers]
    assert chosen == [hands["Ben"][2], hands["Cleo"][0], hands["Dev"][1]]
    assert table.replayed().state == table.state


def test_a_winner_named_before_the_choosing_counts_and_a_wrong_one_plays_no_card():
    table = Table("debate")
    table.say("Ana", "Narrator, Ana wins")
    assert len(table.state.public.round.waiting) == 3
    table.say("Narrator, Ben wins")
    assert table.scores["Ben"] == 1


def test_the_one_player_without_a_phone_chooses_by_ear():
    table = Table("debate", phones=("Ana", "Cleo", "Dev"), wild_cards=False)
    table.say("Ana")
    assert list(table.state.public.round.open_hands) == ["Ben"]
    table.say("the first one")
    assert table.state.public.round.waiting == ("Cleo", "Dev")


def test_too_few_are_offered_the_solo_game():
    table = Table(None)
    assert "Solo?" in table.say("Off Your Rocker", "Ana and Ben", "that's everyone")
    table.say("yes")
    assert (table.evening.match.game.name, table.evening.players) == ("solo", ("Ana", "Ben"))
