"""Reading recordings in the format that recognition needs: mono float32 at 16 kHz."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from narrator.core.errors import NarratorError
from narrator.sound.capture import RATE as RATE
from narrator.sound.capture import Samples

LONGEST_HOURS = 4
LOWEST_RATE, HIGHEST_RATE = 4000, 384_000
MOST_CHANNELS = 32


def audio_blocks(path: Path | str) -> Iterator[Samples]:
    """About a second at a time. An unusable file raises here, before the first block is given."""
    from narrator.sound.decoding import decoded  # FFmpeg takes memory that a live game has no use for

    path = Path(path)
    if path.is_dir():
        raise NarratorError(f"{path} is a folder, not a recording.")
    if path.exists() and not path.is_file():
        raise NarratorError(f"{path} is not an ordinary file. Save the recording to one first.")
    blocks = filter(len, decoded(path))
    if (first := next(blocks, None)) is None:
        raise NarratorError(f"{path} holds no sound.")
    return chain([first], blocks)
