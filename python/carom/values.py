"""Small values, as they are given and as they read back."""

import math
from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]

Number: TypeAlias = SupportsFloat | str
"""Any real number, or a formula in the scene's parameters, such as "v * cos(30 deg)"."""
Whole: TypeAlias = int | np.integer[Any]
Flag: TypeAlias = bool | np.bool_
Vec2Like: TypeAlias = Collection[Number]
"""(x, y), as a tuple, a list or an array."""
BoxLike: TypeAlias = Collection[Number]
"""(x, y, width, height)."""
RangeLike: TypeAlias = Number | Collection[Number]
"""One number, or (low, high) for a uniform draw."""
Points: TypeAlias = Iterable[Vec2Like]
Groups: TypeAlias = Iterable[Whole]
"""Collision groups, each from 0 to 31."""
Color: TypeAlias = str
"""As in CSS: "orange", "#ff8800", "rgb(255 136 0)". It reads back as "#rrggbb" or "#rrggbbaa"."""

BoundsType: TypeAlias = Literal["walls", "open", "wrap"]
FillRule: TypeAlias = Literal["nonzero", "evenodd"]
PinnedEnds: TypeAlias = Literal["both", "from", "to", "none"]
LinkType: TypeAlias = Literal["spring", "rod", "rope"]
JointType: TypeAlias = Literal["hinge", "slider", "weld", "wheel", "gear"]
ForceType: TypeAlias = Literal[
    "drag",
    "fluid",
    "wind",
    "attractor",
    "gravitation",
    "electric",
    "magnetic",
    "coulomb",
    "lennard_jones",
    "formula",
]
BodyForceType: TypeAlias = Literal[
    "weight", "normal", "friction", "tension", "joint", "applied", ForceType
]
EventType: TypeAlias = Literal["impact", "touch", "release", "enter", "exit", "break"]
YAxis: TypeAlias = Literal["down", "up"]
Theme: TypeAlias = Literal["dark", "light"]
Statistic: TypeAlias = Literal["last", "mean", "min", "max"]


class Vec2(NamedTuple):
    """A point or a vector. It is a tuple, but adds and scales as a vector does."""

    x: float
    y: float

    def __add__(self, other: Iterable[SupportsFloat]) -> "Vec2":  # type: ignore[override]
        x, y = other
        return Vec2(self.x + float(x), self.y + float(y))

    def __radd__(self, other: Iterable[SupportsFloat]) -> "Vec2":
        return self + other

    def __sub__(self, other: Iterable[SupportsFloat]) -> "Vec2":
        x, y = other
        return Vec2(self.x - float(x), self.y - float(y))

    def __rsub__(self, other: Iterable[SupportsFloat]) -> "Vec2":
        return -self + other

    def __mul__(self, factor: SupportsFloat) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * float(factor), self.y * float(factor))

    def __rmul__(self, factor: SupportsFloat) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: SupportsFloat) -> "Vec2":
        return Vec2(self.x / float(divisor), self.y / float(divisor))

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __abs__(self) -> float:
        """Its length."""
        return math.hypot(self.x, self.y)


class Box(NamedTuple):
    """An upright rectangle, from its corner of least x and y."""

    x: float
    y: float
    width: float
    height: float


class Range(NamedTuple):
    """The least and the most."""

    low: float
    high: float
