"""How a world reaches the engine."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar, cast

import numpy as np

from carom import _native
from carom._convert import decoder, encode_keys, parse
from carom.values import Array

Result = TypeVar("Result")


class Calls:
    """The operations are listed in python/native."""

    __slots__ = ("_scene",)
    _scene: _native.Scene

    @property
    def _home(self) -> Self:
        return self

    def _bytes(
        self, operation: str, arguments: Mapping[str, object], ids: Sequence[int] = ()
    ) -> bytearray:
        return self._scene.call(operation, ids, encode_keys(arguments) if arguments else "{}")

    def _send(
        self, operation: str, arguments: Mapping[str, object], ids: Sequence[int] = ()
    ) -> Any:
        reply = self._bytes(operation, arguments, ids)
        return parse(reply.decode()) if reply else None

    def _call(self, operation: str, /, **arguments: object) -> Any:
        return self._send(operation, arguments)

    def _ask(
        self,
        result: type[Result],
        operation: str,
        arguments: Mapping[str, object],
        ids: Sequence[int] = (),
    ) -> Result:
        decode = decoder(cast("Any", result))
        return cast("Result", decode(self._send(operation, arguments, ids), self))

    def _read(
        self, operation: str, arguments: Mapping[str, object], ids: Sequence[int] = ()
    ) -> Array:
        return np.frombuffer(self._bytes(operation, arguments, ids))
