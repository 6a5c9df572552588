"""The operating system's own voice, through pyttsx3. It runs in the voice's process."""

import sys
import tempfile
import time
from pathlib import Path

import pyttsx3
import soundfile

from narrator.voice.messages import Render, Rendered

_WORDS_A_MINUTE = 170
_MEMORY = Path("/dev/shm")


class SystemVoice:
    def __init__(self) -> None:
        try:
            self._engine = pyttsx3.init()
        except (OSError, RuntimeError, ValueError) as error:
            raise RuntimeError("install espeak-ng" if sys.platform == "linux" else error) from error
        if sys.platform == "linux":
            self._engine.proxy.setBusy(False)  # or the first runAndWait returns before its file is written

    def abandon(self, number: int) -> None:
        """Does nothing: this engine renders too quickly to need interrupting."""

    def render(self, request: Render) -> Rendered:
        # pyttsx3 can only write files. Keep them in RAM, since the line may be secret or the disk full.
        with tempfile.TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None) as folder:
            path = Path(folder) / "line.wav"
            if sys.platform != "linux":
                # 2.99 leaves this off after a line, so the next starts early and is ended as the loop begins.
                self._engine.proxy.setBusy(True)
            self._engine.setProperty("rate", round(_WORDS_A_MINUTE * request.rate))
            self._engine.save_to_file(request.text, str(path))
            _settle()
            self._engine.runAndWait()
            _settle()
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)  # AIFF on macOS
        if not len(samples):
            raise RuntimeError("it makes no sound")
        return Rendered(samples.mean(axis=1).tobytes(), rate)


def _settle() -> None:
    """runAndWait cancels its own line if espeak's thread is busy, even with a change of rate."""
    if sys.platform == "linux":
        from pyttsx3.drivers import _espeak

        while _espeak.IsPlaying():
            time.sleep(0.001)
