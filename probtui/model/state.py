"""The frozen value that holds all of a lesson's settings."""

from collections.abc import Iterable
from typing import Any, NoReturn, Self


class State:
    """A lesson's subclass declares its controls as attributes. On an instance, each is that control's value."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(f"use replace to change {name}")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    @classmethod
    def having(cls, controls: Iterable[Any]) -> type[Self]:
        """A subclass with controls that are only known at run time."""
        return type(cls.__name__, (cls,), {control.name: control for control in controls})

    def replace(self, **changes: Any) -> Self:
        if unknown := changes.keys() - vars(self).keys():
            raise KeyError(f"no such control: {unknown}")
        return type(self)(**vars(self) | changes)
