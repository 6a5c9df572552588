from contextlib import closing

import numpy as np
import pytest
import soundfile

from narrator.cli.main import main
from narrator.config import VoiceSettings
from narrator.core.errors import NarratorError
from narrator.rooms.director import Director
from narrator.voice.samples import RATE
from narrator.voice.voice import open_voice
from tests.rooms.hosted import PLAY, QUICK, events_in, intents
from tests.table import Table


@pytest.fixture(autouse=True)
def signals_stay_ours(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


def test_a_recording_is_heard_whole_and_the_same_each_time(tmp_path, monkeypatch):
    """Each line comes while the host would still be talking, and the last one ends with the file."""
    with closing(open_voice(VoiceSettings(piper_voice="john"))) as voice:
        lines = [
            voice.line(line) for line in ("Cleo.", "Narrator, we're ready.", "Narrator, what's the score?")
        ]
    talk = np.concatenate([np.pad(line, (RATE, 0)) for line in lines])
    soundfile.write(tmp_path / "talk.flac", np.trim_zeros(talk, "b"), RATE)
    (tmp_path / "config.toml").write_text(QUICK)
    for log in ("first", "second"):
        monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / f"{log} home"))  # or it remembers the players
        options = [
            "--audio",
            tmp_path / "talk.flac",
            "--config",
            tmp_path / "config.toml",
            "--log",
            tmp_path / log,
        ]
        assert main([*PLAY, *map(str, options)]) == 0
    assert intents(events_in(tmp_path / "first")) == ["names", "ready", "score"]
    assert events_in(tmp_path / "first") == events_in(tmp_path / "second")


def test_the_hosts_voice_is_written_in_step_with_the_recording(tmp_path, capsys):
    soundfile.write(quiet := tmp_path / "quiet.wav", np.zeros(30 * 4000), 4000)
    (tmp_path / "config.toml").write_text(QUICK + '[voice]\nengine = "pyttsx3"\n')
    play = [*PLAY, "--config", str(tmp_path / "config.toml"), "--audio", str(quiet), "--audio-out"]
    for out, cause in (
        (quiet, "overwrite"),
        (tmp_path / "a.txt", ".wav"),
        (tmp_path / "no/a.wav", "No such"),
    ):
        assert main([*play, str(out)]) == 2
        assert cause in capsys.readouterr().err
    assert main([*play, str(tmp_path / "host.flac")]) == 0
    voice, rate = soundfile.read(tmp_path / "host.flac")
    assert len(voice) >= 30 * rate
    assert voice[: 3 * rate].std() > 0.03 and (voice == 0).mean() > 0.2


def test_the_demo_plays_a_short_game_to_its_end_by_sound(tmp_path, home, capsys):
    (tmp_path / "config.toml").write_text(
        QUICK + '[voice]\nengine = "pyttsx3"\n[rocker]\nwinning_points = 1\n'
    )
    options = ["--out", tmp_path / "out", "--log", tmp_path / "log", "--config", tmp_path / "config.toml"]
    assert main(["demo", *map(str, options)]) == 0
    events = events_in(tmp_path / "log")
    assert {"names", "shout", "guess"} <= set(intents(events))
    (end,) = [event for event in events if event["type"] == "end"]
    assert end["winners"]
    assert soundfile.info(tmp_path / "out/recording.wav").duration > end["t"]
    assert "off your rocker" in (tmp_path / "out/transcript.txt").read_text()
    assert str(tmp_path / "out/recording.wav") in capsys.readouterr().out
    assert not (home / "saves").exists()


def test_a_demo_whose_host_understands_nothing_stops_and_says_where():
    director = Director(Table().session.evening)
    with pytest.raises(NarratorError, match=r"stuck.*first Psychiatrist"):
        for _ in range(20):
            director.next_cue()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--out", "/dev/null/demo"], "--out"),
        (["--variant", "unhinged"], "no --variant"),
        (["--seed", "-1"], "--seed"),
    ],
)
def test_the_demo_refuses_bad_options(words, cause, capsys):
    assert main(["demo", *words]) == 2
    assert cause in capsys.readouterr().err
