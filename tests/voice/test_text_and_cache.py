import itertools
import zlib
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.core.outputs import SoundName
from narrator.voice.cache import Cache
from narrator.voice.chimes import chime
from narrator.voice.samples import RATE
from narrator.voice.text import pieces


@pytest.mark.parametrize(
    ("line", "cut"),
    [
        ("Right! A point to Ana. Who's next?", ["Right!", "A point to Ana.", "Who's next?"]),
        ("Dr. Ben and J. R. win.", ["Doctor Ben and J. R. win."]),
        ("Ana, Ben and Cleo.", ["Ana, Ben and Cleo."]),
        (
            "When you need me, start with my name and then ask.",
            ["When you need me,", "start with my name and then ask."],
        ),
        ("Siobhan and Zoë's turn.", ["shivawn and zoey's turn."]),
        ("A point to [[h@l'oU]] <b>Al</b>", ["A point to h@l'oU b Al /b"]),
        ("... ?!", []),
    ],
)
def test_lines_are_cut_into_pieces_that_are_safe_to_say(line, cut):
    assert pieces(line) == cut


@given(st.text(max_size=400) | st.text("ab[] ,.", min_size=150, max_size=400))
def test_no_piece_is_long_or_holds_markup(line):
    assert all(len(piece) <= 120 and "[" not in piece for piece in pieces(line))


def test_every_sound_is_short_and_unlike_the_others():
    sounds = [chime(name) for name in get_args(SoundName)]
    assert all(len(sound) < RATE and np.abs(sound).max() <= 1 for sound in sounds)
    spectra = [np.abs(np.fft.rfft(sound, RATE)) for sound in sounds if sound.any()]
    assert len(spectra) == len(sounds) - 1  # the beat is a silence
    for one, other in itertools.combinations(spectra, 2):
        assert one @ other < 0.6 * np.linalg.norm(one) * np.linalg.norm(other)


SOUND = np.linspace(-1, 1, 500, dtype=np.float32)


def test_the_cache_outlasts_the_process_but_not_a_torn_file(tmp_path):
    Cache(tmp_path).put("key", SOUND)
    assert np.allclose(Cache(tmp_path).get("key"), SOUND, atol=1e-4)
    (tmp_path / "key.pcm").write_bytes((tmp_path / "key.pcm").read_bytes()[:-2])
    assert Cache(tmp_path).get("key") is None


def test_version_1_of_the_cache_is_still_read(tmp_path):
    data = b"\x00\x00\xff\x7f"
    (tmp_path / "key.pcm").write_bytes(b"narrator voice 1\n" + zlib.crc32(data).to_bytes(4, "little") + data)
    assert Cache(tmp_path).get("key").tolist() == [0, 1]


def test_the_cache_keeps_to_its_sizes(tmp_path):
    cache = Cache(tmp_path, memory=3000, disk=10_000)
    for number in range(50):
        cache.put(str(number), SOUND)
    assert [n for n in range(50) if cache.get(str(n), from_disk=False) is not None] == [47, 48, 49]
    assert 5000 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 10_000


def test_a_disk_that_cannot_be_written_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file/cache")
    cache.put("key", SOUND)
    assert cache.get("key") is not None
    assert cache.get("other") is None
