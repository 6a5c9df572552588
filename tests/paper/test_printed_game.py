"""The real process, with a receipt printer on loopback."""

import subprocess
import sys

import pytest

QUIRKS = ("You run a café", "You fear piñatas")
PLAYERS = "Zoë,Ben,Cleo,Dev"


@pytest.fixture
def play(tmp_path, loopback):
    config, deck = tmp_path / "config.toml", tmp_path / "deck.txt"
    config.write_text(f'[paper]\nprinter = "{loopback.address}"\n')
    deck.write_text("\n".join(QUIRKS), "utf-8")

    def play(*lines, secrets="print"):
        command = [sys.executable, "-X", "utf8", "-m", "narrator", "play", "rocker", "--text", "--no-phones"]
        command += ["--secrets", secrets, "--config", config, "--deck", deck, "--players", PLAYERS]
        done = subprocess.run(
            command, input="\n".join(lines), capture_output=True, encoding="utf-8", timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return play


def test_the_quirks_go_to_the_printer_and_are_not_said(play, loopback):
    loopback.switch_on()
    said = play("Zoë", "one", "Narrator, ready")
    slip = next(filter(None, iter(loopback.received, None)))  # a check sends nothing
    for words in ("not for Zoë", *QUIRKS):
        assert words.encode("cp437") in slip
    assert not any(quirk in said for quirk in QUIRKS)
    assert "ask each Patient" in said


def test_with_the_printer_off_the_round_goes_on_by_voice(play):
    said = play("Zoë", "Narrator, Zoë is out", "one", "Narrator, ready")
    _, news, after = said.rpartition("The printer isn't answering.")
    assert news and all(quirk in after for quirk in QUIRKS)
    assert "ask each Patient" in after


def test_a_printer_that_is_off_is_noticed_before_the_round_which_does_not_count_on_it(play):
    said = play("Zoë", "Narrator, Zoë is out", secrets="auto")
    assert said.index("The printer isn't answering.") < said.index("Psychiatrist")
    assert said.count("printer") == 1 and "slip" not in said
    assert all(quirk in said for quirk in QUIRKS)
