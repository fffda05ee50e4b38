"""What a run recorded of one body, link or joint."""

import numpy as np

from carom.values import Array

COLUMNS = {
    "body": ("x", "y", "vx", "vy", "angle", "spin", "mass", "inertia"),
    "link": ("length", "tension", "angle"),
    "joint": ("angle", "offset", "fx", "fy", "torque"),
}
"""What is recorded of each kind of thing, by its name in formulas."""


def read_only(array: Array) -> Array:
    """Keep a run's own numbers from being changed through a view of them."""
    array.flags.writeable = False
    return array


class Trace:
    """Arrays with a value for each of the run's times. They are NaN while the thing is not there.

    Attributes:
        kind: "body", "link" or "joint".
        name: As in the command's tables: the thing's name, or else its number.
    """

    __slots__ = ("_first", "_rows", "_samples", "kind", "name")

    def __init__(self, kind: str, name: str, first: int, rows: Array, samples: int) -> None:
        self.kind = kind
        self.name = name
        self._first = first
        self._rows = rows.reshape(-1, len(COLUMNS[kind]))
        self._samples = samples

    def _column(self, name: str) -> Array:
        columns = COLUMNS[self.kind]
        if name not in columns:
            raise AttributeError(
                f'the {self.kind} "{self.name}" has no {name}: it has {", ".join(columns)}'
            )
        values = np.full(self._samples, np.nan)
        values[self._first : self._first + len(self._rows)] = self._rows[:, columns.index(name)]
        return values

    @property
    def x(self) -> Array:
        """Of a body's position."""
        return self._column("x")

    @property
    def y(self) -> Array:
        """Of a body's position."""
        return self._column("y")

    @property
    def vx(self) -> Array:
        """Of a body's velocity."""
        return self._column("vx")

    @property
    def vy(self) -> Array:
        """Of a body's velocity."""
        return self._column("vy")

    @property
    def angle(self) -> Array:
        """Of a body or a joint. For a link, how far it has swung from the direction of gravity."""
        return self._column("angle")

    @property
    def spin(self) -> Array:
        """Of a body."""
        return self._column("spin")

    @property
    def mass(self) -> Array:
        """Of a body."""
        return self._column("mass")

    @property
    def position(self) -> Array:
        """Of a body: shape (samples, 2)."""
        return np.column_stack([self.x, self.y])

    @property
    def velocity(self) -> Array:
        """Of a body: shape (samples, 2)."""
        return np.column_stack([self.vx, self.vy])

    @property
    def speed(self) -> Array:
        """Of a body."""
        return np.hypot(self.vx, self.vy)

    @property
    def momentum(self) -> Array:
        """Of a body: shape (samples, 2)."""
        return self.velocity * self.mass[:, np.newaxis]

    @property
    def kinetic(self) -> Array:
        """A body's energy of translation and spin."""
        return (self.mass * self.speed**2 + self._column("inertia") * self.spin**2) / 2

    @property
    def length(self) -> Array:
        """Of a link."""
        return self._column("length")

    @property
    def tension(self) -> Array:
        """Of a link: the mean over the step before, and so 0 as a world begins."""
        return self._column("tension")

    @property
    def offset(self) -> Array:
        """How far a joint has slid."""
        return self._column("offset")

    @property
    def force(self) -> Array:
        """Of a joint on its body `to`, over the step before: shape (samples, 2)."""
        return np.column_stack([self._column("fx"), self._column("fy")])

    @property
    def torque(self) -> Array:
        """Of a joint on its body `to`, over the step before."""
        return self._column("torque")

    def __repr__(self) -> str:
        return f"<carom.Trace of the {self.kind} {self.name!r}: {', '.join(COLUMNS[self.kind])}>"
