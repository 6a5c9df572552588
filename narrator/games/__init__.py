"""The games. Each folder here has a `create` that returns its `Game`."""

import importlib
import pkgutil

from narrator.core.game import Game

_FIRST = "rocker"
_LAST = "rocker.solo"  # inside that folder, as it plays with the same Quirks and judge


def all_games() -> list[Game]:
    folders = sorted(
        (module.name for module in pkgutil.iter_modules(__path__)), key=lambda name: name != _FIRST
    )
    modules = [importlib.import_module(f"{__name__}.{folder}") for folder in (*folders, _LAST)]
    return [module.create() for module in modules if hasattr(module, "create")]
