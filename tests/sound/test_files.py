import contextlib
import os
import struct
import wave

import av
import numpy as np
import pytest
import soundfile

from narrator.core.errors import NarratorError
from narrator.sound.files import audio_blocks


def read_audio(path):
    return np.concatenate(list(audio_blocks(path)))


@pytest.mark.parametrize(
    ("kind", "rate", "channels"),
    [
        ("WAV", 16000, 1),
        ("WAV", 8000, 1),
        ("FLAC", 96000, 6),
        ("OGG", 48000, 2),
        ("MP3", 44100, 2),
        ("AIFF", 22050, 1),
    ],
)
def test_any_recording_becomes_16_khz_mono_whatever_its_name(tmp_path, kind, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate)
    soundfile.write(tmp_path / "täble.raw", np.tile(tone[:, None], channels), rate, format=kind)
    samples = read_audio(tmp_path / "täble.raw")
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(32000, abs=1000)
    assert np.abs(np.fft.rfft(samples, 16000)).argmax() == 440
    assert samples.std() == pytest.approx(0.354, abs=0.03)


def encode(path, container, codec, samples, rate, header=None, **options):
    with av.open(str(path), "w", container, container_options=header) as out:
        stream = out.add_stream(codec, rate, options, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.rate, frame.pts = rate, 0
        out.mux([*stream.encode(frame), *stream.encode(None)])


def tone(seconds, rate):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)


def holds_tone(samples, seconds):
    assert len(samples) == pytest.approx(16000 * seconds, abs=3000)
    assert np.abs(np.fft.rfft(samples[-18000:], 16000)).argmax() == 440


@pytest.mark.parametrize(
    ("container", "codec", "header"),
    [
        ("ipod", "aac", None),
        ("ipod", "alac", None),
        ("3gp", "aac", None),
        ("adts", "aac", None),
        ("webm", "libopus", {"live": "1"}),  # a browser's has no length
        ("ogg", "libopus", None),
    ],
)
def test_a_voice_memo(tmp_path, container, codec, header):
    encode(tmp_path / "memo", container, codec, tone(2, 48000), 48000, header)
    holds_tone(read_audio(tmp_path / "memo"), 2)


def test_a_variable_rate_mp3_with_no_index_is_heard_to_its_end(tmp_path):
    sound = np.concatenate([np.random.default_rng(1).uniform(-0.5, 0.5, 44100), tone(4, 44100)])
    options = {"flags": "+qscale", "global_quality": "236"}
    encode(tmp_path / "a.mp3", "mp3", "libmp3lame", sound, 44100, {"write_xing": "0"}, **options)
    assert soundfile.info(tmp_path / "a.mp3").duration < 4  # going by its first frames
    holds_tone(read_audio(tmp_path / "a.mp3"), 5)


def test_joined_recordings_of_different_rates(tmp_path):
    for name, rate in (("a", 44100), ("b", 22050)):
        encode(tmp_path / name, "mp3", "libmp3lame", tone(2, rate), rate, {"write_xing": "0"})
    (tmp_path / "both").write_bytes((tmp_path / "a").read_bytes() + (tmp_path / "b").read_bytes())
    holds_tone(read_audio(tmp_path / "both"), 4)


@pytest.mark.parametrize("claimed", [0, 1280, 2**31 - 1, 2**32 - 37])
def test_a_wav_whose_header_was_never_finished(tmp_path, claimed):
    with wave.open(str(path := tmp_path / "a.wav"), "wb") as out:
        out.setparams((1, 2, 16000, 0, "NONE", ""))
        out.writeframes((tone(3, 16000) * 32767).astype("<i2").tobytes())
    data = bytearray(path.read_bytes())
    data[4:8], data[40:44] = struct.pack("<I", claimed + 36), struct.pack("<I", claimed)
    path.write_bytes(data)
    holds_tone(read_audio(path), 3)


def test_a_playlist_is_not_followed(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(1, 16000), 16000)
    (tmp_path / "list").write_text("ffconcat version 1.0\nfile a.wav\n")
    with contextlib.chdir(tmp_path), pytest.raises(NarratorError, match="not a recording"):
        read_audio("list")


def test_impossible_samples_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf, -9, 0.5]), 16000, subtype="FLOAT")
    assert read_audio(tmp_path / "a.wav").tolist() == [0, 1, -1, 0.5]


def five_hours(path):
    size = 5 * 3600 * 4000
    form = struct.pack("<IHHIIHH", 16, 1, 1, 4000, 4000, 1, 8)
    path.write_bytes(
        b"RIFF" + struct.pack("<I", size + 36) + b"WAVEfmt " + form + b"data" + struct.pack("<I", size)
    )
    os.truncate(path, size + 44)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: os.mkfifo(path), "not an ordinary file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("Ana, Ben and Cleo"), "Use WAV, FLAC"),
        (lambda path: soundfile.write(path, np.zeros(0), 16000), "holds no sound"),
        (lambda path: soundfile.write(path, np.zeros(9), 1), "4000 to 384000"),
        (lambda path: soundfile.write(path, np.zeros((9, 40)), 16000), "the most is 32"),
        (five_hours, "the most is 4 hours"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, make, cause):
    make(tmp_path / "a.wav")
    with pytest.raises(NarratorError, match=rf"a\.wav.*{cause}"):
        read_audio(tmp_path / "a.wav")
