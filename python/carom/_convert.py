"""Values on their way to the engine and back.

They cross as JSON, so that the keys, checks and messages are those of the engine's scene reader.
"""

import dataclasses
import functools
import json
import math
import sys
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsFloat

import numpy as np

from carom.errors import Error
from carom.values import Range

MOST_STEPS = 2**53 - 1

Decoder = Callable[[Any, Any], Any]
"""Takes what JSON gave, and the world that any ids in it belong to."""


def _plain(value: object) -> object:
    """Turn what JSON lacks into what it has."""
    if isinstance(value, np.floating):
        return float(value)
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufUO":
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if dataclasses.is_dataclass(value):
        return vars(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | np.ndarray):
        return list(value)
    if isinstance(value, SupportsFloat) and not isinstance(value, np.ndarray | np.generic):
        return float(value)
    raise TypeError(f"cannot be {value!r:.80}")


_to_json = json.JSONEncoder(default=_plain).encode


def encode(key: str, value: object) -> str:
    """Write one value. An error names its key."""
    try:
        return _to_json(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(key, str(error)) from None


def encode_keys(keys: Mapping[str, object]) -> str:
    """Write the arguments of a call."""
    return "{" + ",".join(f"{_to_json(key)}:{encode(key, keys[key])}" for key in keys) + "}"


def real(field: str, value: object) -> float:
    """Check an argument that must be a finite number, and not below 0."""
    try:
        number = float(value) if isinstance(value, SupportsFloat) else math.nan
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not 0 <= number < math.inf:
        raise Error(field, f"must be a finite number of 0 or more, got {value!r:.80}")
    return number


def whole(field: str, value: object) -> int:
    """Check an argument that must be a count."""
    number = real(field, value)
    if not number.is_integer() or number > MOST_STEPS:
        raise Error(field, f"must be a whole number below 2**53, got {value!r:.80}")
    return int(number)


# The engine writes whole doubles with no point, and only a float keeps the sign of zero.
parse: Callable[[str], Any] = json.JSONDecoder(
    parse_int=lambda digits: -0.0 if digits == "-0" else int(digits)
).decode


def _optional(present: Decoder) -> Decoder:
    return lambda data, world: None if data is None else present(data, world)


def _sequence(make: Callable[[Iterable[Any]], Any], item: Decoder) -> Decoder:
    return lambda data, world: make(item(each, world) for each in data)


def _record(cls: Any) -> Decoder:
    """For a dataclass or a named tuple, which comes as an object or as a list."""
    hints = typing.get_type_hints(cls, localns=vars(sys.modules["carom"]))
    parts = {name.rstrip("_"): decoder(hint) for name, hint in hints.items()}

    def decode(data: Any, world: Any) -> Any:
        values = data if isinstance(data, list) else [data[key] for key in parts]
        return cls(
            *[part(value, world) for part, value in zip(parts.values(), values, strict=True)]
        )

    return decode


def _range(data: Any, _world: Any) -> Range:
    return Range(*map(float, data)) if isinstance(data, list) else Range(float(data), float(data))


@functools.cache
def decoder(hint: Any) -> Decoder:
    """Give the function that makes a value of the type `hint`."""
    if isinstance(hint, str):  # A class that is defined later.
        return decoder(getattr(sys.modules["carom"], hint))
    if isinstance(hint, typing.TypeVar):
        return decoder(float)
    cls, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if cls in (typing.Union, types.UnionType):  # With None last.
        return _optional(decoder(parts[0]))
    if cls in (tuple, frozenset):
        return _sequence(cls, decoder(parts[0]))
    if cls is Mapping:
        return lambda data, _: types.MappingProxyType(data)
    if cls in (float, int):
        return lambda data, _: cls(data)
    if cls is Range:
        return _range
    if hasattr(cls, "_kind"):  # A handle. The id 0 names nothing.
        return lambda data, world: cls(world, data) if data else None
    if dataclasses.is_dataclass(cls) or hasattr(cls, "_fields"):
        return _record(cls)
    return lambda data, _: data
