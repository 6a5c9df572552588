"""Keeps the import paths of earlier releases working, where a module or a class has a new name."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Without "narrator.": each old module, the one that has taken over its job, and names that have changed.
_MOVED: dict[str, tuple[str, dict[str, str]]] = {
    "core.countdown": ("core.clock", {}),
    "core.understanding": ("understanding.listener", {}),
    "hearing.asking": ("hearing.transcripts", {}),
    "hearing.calls": ("hearing.wake_word", {}),
    "hearing.graph": ("hearing.network", {}),
    "hearing.heap": ("heap", {}),
    "hearing.joining": ("hearing.endpointing", {"Joiner": "Endpointer"}),
    "hearing.phrasing": ("hearing.transcripts", {}),
    "hearing.speech": ("hearing.utterance", {"Speech": "Utterance"}),
    "hearing.waking": ("hearing.wake_word", {}),
    "hearing.weighing": ("hearing.transcripts", {}),
    "hearing.weights": ("store.whisper_graphs", {}),
    "phones.desk": ("phones.dispatcher", {"Desk": "Dispatcher", "Line": "Connection"}),
    "room": ("rooms.room", {}),
    "sound.choice": ("sound.device_selection", {}),
    "sound.keeper": ("sound.supervisor", {"Keeper": "StreamSupervisor"}),
    "sound.watch": ("sound.capture", {"Pairing": "StreamAligner", "ZeroWatch": "MuteDetector"}),
    "voice.halves": ("store.piper_graphs", {}),
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        moved = name.startswith("narrator.") and name.removeprefix("narrator.") in _MOVED
        return ModuleSpec(name, self) if moved else None

    def exec_module(self, module: ModuleType) -> None:
        path, renamed = _MOVED[module.__name__.removeprefix("narrator.")]
        names = vars(import_module(f"narrator.{path}"))
        vars(module).update({name: value for name, value in names.items() if not name.startswith("__")})
        vars(module).update({old: names[new] for old, new in renamed.items()})


def keep_old_paths() -> None:
    sys.meta_path.append(_OldPaths())
