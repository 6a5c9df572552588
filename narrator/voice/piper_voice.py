"""Piper, within a small and fixed amount of memory. It runs in the voice's process."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice

from narrator.onnx_session import open_session
from narrator.voice.messages import Render, Rendered

_SLICE = 40  # frames of 256 samples; more take more memory, and fewer take more time
_OVERLAP = 10  # frames; further away than this, a frame has no audible effect on a sample


class Piper:
    def __init__(self, model: Path) -> None:
        onnxruntime.set_seed(1)  # the model draws noise; the same demo should sound the same twice
        encoder, self._vocoder = (  # written by narrator.store.piper_graphs
            open_session((model.parent / "split" / name).read_bytes(), model.resolve().parent)
            for name in ("encoder.onnx", "vocoder.onnx")
        )
        self._vocoder_input = self._vocoder.get_inputs()[0].name
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        self._voice = PiperVoice(encoder, config)
        self._run = onnxruntime.RunOptions()
        self._run.log_severity_level = 4
        self._current = self._abandoned = -1

    def abandon(self, number: int) -> None:
        self._abandoned = number
        if number == self._current:
            self._run.terminate = True

    def render(self, request: Render) -> Rendered:
        self._current = request.number
        self._run.terminate = False
        if self._abandoned == request.number:
            return Rendered(None, 0)
        try:
            sentences = filter(None, self._voice.phonemize(request.text))
            samples = b"".join(self.vocode(self.frames(sentence, request.rate)) for sentence in sentences)
        except Exception:  # onnxruntime's errors have no common base
            if self._run.terminate:
                return Rendered(None, 0)
            raise
        return Rendered(samples, self._voice.config.sample_rate)

    def frames(self, phonemes: list[str], rate: float) -> np.ndarray:
        config = self._voice.config
        ids = np.array([self._voice.phonemes_to_ids(phonemes)], np.int64)
        scales = np.array([config.noise_scale, config.length_scale / rate, config.noise_w_scale], np.float32)
        inputs = {"input": ids, "input_lengths": np.array([ids.size], np.int64), "scales": scales}
        return np.asarray(self._voice.session.run(None, inputs, self._run)[0])

    def vocode(self, frames: np.ndarray, longest: int = _SLICE) -> bytes:
        count, samples = frames.shape[2], b""
        step = -(-count // -(-count // longest))  # equal slices, as few as will do
        for start in range(0, count, step):
            first = max(0, start - _OVERLAP)
            part = np.ascontiguousarray(frames[:, :, first : start + step + _OVERLAP])
            (sound,) = self._vocoder.run(None, {self._vocoder_input: part}, self._run)
            samples += sound.reshape(part.shape[2], -1)[start - first :][:step].tobytes()
        return samples
