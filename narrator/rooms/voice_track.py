"""A sound file of all that the host says, in step with the recording that it hears."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile

from narrator.core.errors import NarratorError
from narrator.voice.samples import RATE, Samples, silence

_SUFFIXES = (".wav", ".flac", ".ogg", ".mp3")


class VoiceTrack:
    """Every method raises NarratorError if the file cannot be written."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in _SUFFIXES:
            raise NarratorError(f"--audio-out must end in {', '.join(_SUFFIXES)}; {path} does not.")
        self._path = path
        self._queued = silence(0)
        self._written = 0  # samples
        with self._writing():
            path.touch()  # its error names the cause, and libsndfile's does not
            self._file = soundfile.SoundFile(path, "w", RATE, 1)

    def add(self, samples: Samples) -> None:
        self._queued = np.concatenate([self._queued, samples])

    def hush(self) -> None:
        self._queued = silence(0)

    def write_until(self, seconds: float) -> None:
        while (count := min(RATE, round(seconds * RATE) - self._written)) > 0:
            block, self._queued = self._queued[:count], self._queued[count:]
            with self._writing():
                self._file.write(np.pad(block, (0, count - len(block))).clip(-1, 1))
            self._written += count

    def close(self) -> None:
        """The host may finish its lines after the recording has ended."""
        with self._writing(), self._file:
            self.write_until((self._written + len(self._queued)) / RATE)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, soundfile.SoundFileError) as error:
            cause = getattr(error, "strerror", "the disk may be full")
            raise NarratorError(f"Cannot write {self._path}: {cause}.") from None
