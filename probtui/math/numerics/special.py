"""`scipy.special`, loaded when a function is first asked for: most lessons never pay for the import."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from threading import Lock
from types import ModuleType
from typing import Any

PACKAGE = "scipy.special"
_loading = Lock()


@cache
def _compiled_functions() -> ModuleType:
    """Five sixths of the package's import goes on wrapping these for other array libraries, so it is passed by."""
    with _loading:
        if PACKAGE in sys.modules or not (spec := find_spec(PACKAGE)):
            return import_module(PACKAGE)
        sys.modules[PACKAGE] = module_from_spec(spec)
        try:
            return import_module(f"{PACKAGE}._ufuncs")
        finally:
            del sys.modules[PACKAGE]


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    function = globals()[name] = getattr(_compiled_functions(), name, None) or getattr(import_module(PACKAGE), name)
    return function
