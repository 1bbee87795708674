"""A workbench for Lean 4 automation. These names are all that a script needs to import."""

from importlib import import_module
from typing import TYPE_CHECKING

from harness.errors import UserError

__all__ = ["Scorer", "UserError", "Workbench", "__version__"]

if TYPE_CHECKING:
    from harness.scoring.scorer import Scorer
    from harness.service.workbench import Workbench

    __version__: str
else:
    _HOMES = {"Scorer": "harness.scoring.scorer", "Workbench": "harness.service.workbench"}

    def __getattr__(name):
        """Every command imports this package, so it loads nothing until it is asked."""
        if name == "__version__":
            return import_module("importlib.metadata").version("dmi-lean")
        if name in _HOMES:
            return getattr(import_module(_HOMES[name]), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
