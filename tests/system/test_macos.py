"""pyttsx3's own macOS driver, on an imitation of Cocoa's run loop and synthesiser."""

import sys
import weakref
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import pyttsx3
import soundfile

from narrator.voice.messages import Render
from narrator.voice.system_voice import SystemVoice


class Allocated:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


@pytest.fixture
def macos(monkeypatch):
    events, loop = [], SimpleNamespace(stopper=None)

    class Synthesiser(Allocated):
        speaking = None

        def __getattr__(self, name):  # the initialiser and the setters
            return lambda value: setattr(self, name.strip("_"), value) or self

        def startSpeakingString_toURL_(self, text, path):
            self.speaking = path
            events.append(lambda: self.finish(text, path))

        def stopSpeaking(self):
            self.speaking = None

        def finish(self, text, path):
            if self.speaking == path:
                soundfile.write(path, np.full(len(text), 0.5), 22050, format="AIFF")
                self.setDelegate.speechSynthesizer_didFinishSpeaking_(self, True)

    class Stopper(Allocated):
        def shouldRun(self):
            return not self.shouldStop

        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: setattr(loop, "stopper", stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: None)

    def turn(*_):
        events.pop(0)()
        return True

    cocoa = MagicMock(
        NSObject=Allocated, NSSpeechSynthesizer=Synthesiser, PyObjCAppHelperRunLoopStopper=Stopper
    )
    cocoa.python_method, cocoa.super, cocoa.NSURL.fileURLWithPath_ = lambda method: method, super, str
    cocoa.NSRunLoop.currentRunLoop().runMode_beforeDate_ = turn
    cocoa.AppHelper.stopEventLoop = lambda: loop.stopper.stop()
    cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = lambda _, driver, *__: (
        events.insert(0, lambda: driver.onPumpFirst_(None))
    )
    for name in ("objc", "AppKit", "Foundation", "PyObjCTools", "PyObjCTools.AppHelper"):
        monkeypatch.setitem(sys.modules, name, cocoa)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(pyttsx3, "_activeEngines", weakref.WeakValueDictionary())
    yield
    sys.modules.pop("pyttsx3.drivers.nsss", None)


def test_the_system_voice_speaks_more_than_its_first_line(macos):
    voice = SystemVoice()
    for line in ("One.", "And two.", "And a third."):
        assert len(voice.render(Render(1, line, 1.0)).samples) == 4 * len(line)
