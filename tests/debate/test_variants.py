"""Unhinged and Consensus, and the lobby that offers them."""

import pytest

from tests.debate.rigging import QUESTION, everyone_plays, nouns, rigged
from tests.table import GAMES, NAMES, Table

DEBATE = next(game for game in GAMES if game.name == "debate")


@pytest.mark.parametrize(
    "options", [{"variant": "unhinged"}, {"secrets": "own-cards"}, {"secrets": "spoken"}]
)
def test_three_judged_rounds_by_voice_alone(options):
    table = Table("debate", ("Mia", "Omar", "Pia"), **options)
    assert "Pia is the judge" in table.say("Pia")
    assert table.say("Surely Omar wins with that one.") == ""
    table.say("Narrator, Mia wins")
    assert "Mia is the judge" in table.say("Narrator, Mia wins")
    table.say("Narrator, Omar wins", "Narrator, Mia wins")
    assert table.say("Narrator, what's the score?") == "Mia 2, Omar 1, Pia 0. 6 rounds to go."


def test_three_rounds_of_consensus_by_voice_alone():
    table = Table("debate", ("Mia", "Omar", "Pia"), variant="consensus")
    assert "youngest" not in table.opening
    assert table.say("Pia") == table.say("Surely Omar wins with that one.") == ""
    table.say("Narrator, Mia wins", "Narrator, Mia wins", "Narrator, void round")
    assert table.say("Narrator, what's the score?") == "Mia 2, Omar 0, Pia 0. 6 rounds to go."


def test_unhinged_deals_no_hands_even_to_phones():
    table = rigged(nouns=["a sloth", "a cactus", "a tuba"], variant="unhinged")
    assert f"{QUESTION} Ben has a sloth. Cleo has a cactus. Dev has a tuba." in table.dealt
    assert table.page("Ben").secret is None
    assert "no hands" in table.say("Narrator, use phones")


def test_unhinged_has_no_order_and_the_host_stays_quiet():
    table = rigged(variant="unhinged")
    assert table.page("#").clock is None
    assert table.wait(59) == ""
    assert table.page("Ana").controls[0].label.startswith("Ben wins")


def test_unhinged_discards_action_cards_as_they_are_drawn():
    table = rigged(nouns=["Rotate left", "a sloth", "New hand", "Opposite day", "a tuba"], variant="unhinged")
    assert (nouns(table)["Ben"], nouns(table)["Cleo"]) == ("a sloth", "a tuba")
    assert [card.text for card in table.state.piles.discards][:3] == [
        "Rotate left",
        "New hand",
        "Opposite day",
    ]


@pytest.mark.parametrize(
    ("wild", "counts"), [("Two words", True), ("Make us laugh", True), ("Snap round", False)]
)
def test_unhinged_keeps_every_wild_card_but_snap_round(wild, counts):
    table = rigged(questions=[wild, QUESTION], variant="unhinged")
    assert (wild in table.dealt) == counts
    assert QUESTION in table.dealt


def test_in_consensus_everyone_plays_and_the_first_speaker_rotates():
    table, firsts = Table("debate", NAMES[:2], variant="consensus", phones=NAMES[:2]), []
    while table.winners is None:
        everyone_plays(table)
        assert set(nouns(table)) == {"Ana", "Ben"}
        firsts.append(table.state.public.round.speaker)
        table.tap("Ben", "Give the point", names=["Ana"])
    assert firsts == ["Ana", "Ben"] * 3
    assert table.scores == {"Ana": 6, "Ben": 0}


def test_phoning_a_friend_holds_the_game():
    table = Table("debate", variant="consensus", wild_cards=False)
    table.wait(5)
    assert "I'll wait" in table.say("Narrator, phone a friend")
    table.wait(300)
    assert "Ana" in table.say("Narrator, continue")
    assert table.say("Narrator, time left") == "15 seconds left."
    table.say("Narrator, can we call a friend?", "Narrator, Dev wins")
    assert table.scores["Dev"] == 1


def test_a_void_round_counts_as_played_and_scores_nothing():
    table = Table("debate", NAMES[:2], variant="consensus", turns_as_judge=1)
    assert "The round is void" in table.say("Narrator, we can't agree")
    assert "Nobody scored, so it's a draw" in table.tap("Ana", "Void the round")


@pytest.mark.parametrize("request_", ["void round", "phone a friend"])
def test_a_judge_must_decide(request_):
    table = rigged(variant="unhinged")
    assert table.say(f"Narrator, {request_}") == "That's only in Consensus. Here, Ana picks a winner."


def test_the_lobby_offers_the_variants_and_the_same_group_can_play_again():
    table = Table(None)
    table.say("The debate game")
    assert all(variant in table.said[-1] for variant in ("Classic", "Unhinged", "Consensus"))
    table.say("Unhinged", "Ana, Ben and Cleo", "Yes", "Ana")
    assert "Play again?" in table.say(*["Narrator, Ben wins", "Narrator, Ana wins", "Narrator, Ana wins"] * 3)
    assert "Round 1." in table.say("Let's play Consensus")
    assert (table.state.setup.variant, table.state.setup.players) == ("consensus", NAMES[:3])


@pytest.mark.parametrize(("answer", "rounds"), [("Yes", 7), ("No", 21)])
def test_seven_players_are_offered_a_shorter_game(answer, rounds):
    table = Table(None)
    assert "shorter" in table.say("Unhinged", ", ".join(NAMES[:7]), "Yes")
    assert f"Round 1 of {rounds}." in table.say(answer, "Ana", "Narrator, where are we?")


@pytest.mark.parametrize("variant", ["classic", "unhinged", "consensus"])
def test_each_variant_is_taught_in_under_a_minute(variant):
    lesson = " ".join(DEBATE.teach(variant, DEBATE.rules_type(), "Narrator"))
    assert 40 < len(lesson.split()) < 130  # people follow about 150 words a minute
    assert ("no judge" in lesson) == (variant == "consensus")
