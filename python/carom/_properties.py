"""Properties whose values live in the engine. Each is one line: its types, and its docstring."""

import functools
import typing
from collections.abc import Mapping
from typing import Any, Generic, Never, Protocol, Self, TypeVar, overload

from carom._convert import Decoder, decoder

Out = TypeVar("Out")
In = TypeVar("In")


class Owner(Protocol):
    """A world, or a thing in one."""

    @property
    def _home(self) -> object:
        """The world."""

    def _call(self, operation: str, /, **arguments: object) -> Any: ...
    def _change(self, changes: Mapping[str, object], within: str) -> None: ...


class _Property(Generic[Out]):
    def __init__(self, doc: str, *, within: str = "") -> None:
        """Make it the engine's member of the same name, or a key of the record `within`."""
        self.__doc__ = doc
        self._within = within

    def __set_name__(self, owner: type, name: str) -> None:
        self.__name__ = name

    @functools.cached_property
    def _decode(self) -> Decoder:
        return decoder(typing.get_args(vars(self)["__orig_class__"])[0])

    @overload
    def __get__(self, owner: None, cls: type) -> Self: ...
    @overload
    def __get__(self, owner: Owner, cls: type) -> Out: ...
    def __get__(self, owner: Owner | None, cls: type) -> Any:
        if owner is None:
            return self
        data = owner._call(self._within or self.__name__)
        return self._decode(data[self.__name__] if self._within else data, owner._home)


class Reading(_Property[Out]):
    """A property that is only read."""

    def __set__(self, owner: Owner, value: Never) -> None:
        raise AttributeError(f"{type(owner).__name__}.{self.__name__} is only read")


class Setting(_Property[Out], Generic[Out, In]):
    """A property that reads as `Out`, and takes `In`."""

    def __set__(self, owner: Owner, value: In) -> None:
        owner._change({self.__name__: value}, self._within)
