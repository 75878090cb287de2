"""`scipy.special`, loaded when a function is first asked for: most lessons never pay for the import."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    import scipy.special

    return getattr(scipy.special, name)
