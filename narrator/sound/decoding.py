"""Decoding a recording of any common format, with FFmpeg through PyAV."""

import sys
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
import soxr
from av.container import InputContainer

from narrator.core.errors import NarratorError
from narrator.sound.capture import RATE, Samples
from narrator.sound.files import HIGHEST_RATE, LONGEST_HOURS, LOWEST_RATE, MOST_CHANNELS

# FFmpeg also reads playlists, which would make it open other files and addresses.
_CONTAINERS = "wav,w64,flac,ogg,mp3,aiff,au,caf,mov,matroska,aac,amr,asf,avi"
_LENGTH_IS_A_GUESS = ("mp3", "aac")  # from the first frames' bit rate
_LONGEST_SECONDS = LONGEST_HOURS * 3600


def decoded(path: Path) -> Iterator[Samples]:
    """Raises NarratorError."""
    try:
        # By descriptor, so that the contents decide the format and not the name.
        with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as file:
            if not (size := path.stat().st_size):
                raise NarratorError(f"{path} is empty.")
            options = {"format_whitelist": _CONTAINERS, "ignore_length": str(int(_is_unfinished(file, size)))}
            with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
                if objection := _objection(container):
                    raise NarratorError(f"{path} {objection}.")
                yield from _mono(_frames(container, path))
    except av.FFmpegError as error:
        raise NarratorError(
            f"{path} is not a recording that I can read. Use WAV, FLAC, MP3, M4A, OGG or WebM."
        ) from error
    except OSError as error:
        raise NarratorError(f"Cannot read {path}: {error.strerror}.") from error


def _is_unfinished(file: BinaryIO, size: int) -> bool:
    """A recorder that is stopped by force leaves a WAV header that claims less than the file holds."""
    head = file.read(8)
    file.seek(0)
    return head.startswith(b"RIFF") and int.from_bytes(head[4:], "little") + 8 < size


def _objection(container: InputContainer) -> str:
    if not container.streams.audio or not (codec := container.streams.audio[0].codec_context):
        return "holds no sound"
    if not LOWEST_RATE <= codec.sample_rate <= HIGHEST_RATE:
        return f"has {codec.sample_rate} samples a second; it must have {LOWEST_RATE} to {HIGHEST_RATE}"
    if codec.channels > MOST_CHANNELS:
        return f"has {codec.channels} channels; the most is {MOST_CHANNELS}"
    seconds = (container.duration or 0) / av.time_base
    if seconds > _LONGEST_SECONDS and container.format.name not in _LENGTH_IS_A_GUESS:
        return f"is too long; the most is {LONGEST_HOURS} hours"
    return ""


def _frames(container: InputContainer, path: Path) -> Iterator[av.AudioFrame]:
    seconds, warned = 0.0, False
    for packet in container.demux(container.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.FFmpegError:
            if not warned:
                print(f"{path} is damaged after {seconds:.0f} seconds. Hearing the rest.", file=sys.stderr)
            warned = True
            continue
        for frame in frames:
            if (seconds := seconds + frame.samples / frame.rate) > _LONGEST_SECONDS:
                raise NarratorError(f"{path} is too long; the most is {LONGEST_HOURS} hours.")
            yield frame


def _mono(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    # Recordings that were joined may change their format part-way.
    for (rate, channels, _), run in groupby(frames, lambda f: (f.rate, f.layout.nb_channels, f.format.name)):
        seconds = av.AudioResampler("flt", frame_size=rate)
        resampler = soxr.ResampleStream(rate, RATE, 1)
        for second in chain.from_iterable(map(seconds.resample, chain(run, [None]))):
            mono = np.nan_to_num(second.to_ndarray().reshape(-1, channels)).clip(-1, 1).mean(axis=1)
            yield mono if rate == RATE else resampler.resample_chunk(mono)
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
