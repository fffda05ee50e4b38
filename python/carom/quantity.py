"""Numbers that are read off a world by formula."""

import math
from typing import TYPE_CHECKING, NamedTuple, Unpack

from carom import _native
from carom._convert import encode_keys
from carom.definitions import MeasurementOptions
from carom.errors import Error

if TYPE_CHECKING:
    from carom.world import World


def _scene_of(world: object) -> _native.Scene:
    scene = getattr(world, "_scene", None)
    if not isinstance(scene, _native.Scene):
        raise Error("world", f"must be a World, got {world!r:.80}")
    return scene


def compiled(field: str, formula: object, scene: _native.Scene) -> _native.Quantity:
    """Check a formula against a scene. An error names the argument that held it."""
    if isinstance(formula, Quantity):  # It may have been made with another scene's parameters.
        formula = formula.formula
    if not isinstance(formula, str):
        raise Error(field, f'must be a formula such as "ball.y < 0", got {formula!r:.80}')
    try:
        return _native.Quantity(scene, encode_keys({field: formula}))
    except Error as error:
        raise Error(field, error.reason) from None


class Quantity:
    """A formula in the time, a scene's parameters, and what its world measures.

    Examples are "ball.y", "rod.tension / (bob.mass * g)" and "t > 0 and ball.vy < 0". A condition
    is 1 or 0. It raises `Error` if it names what the world neither has nor emits.
    """

    __slots__ = ("_quantity",)

    def __init__(self, formula: str, world: "World") -> None:
        self._quantity = compiled("formula", formula, _scene_of(world))

    def __call__(self, world: "World") -> float:
        """Read it off that world or a copy. It is NaN while a thing that it names is not there."""
        return self._quantity.value(_scene_of(world))

    def holds(self, world: "World") -> bool:
        """Tell whether it is neither 0 nor NaN."""
        value = self(world)
        return value != 0 and not math.isnan(value)

    @property
    def formula(self) -> str:
        """Its text."""
        return self._quantity.formula

    @property
    def unit(self) -> str:
        """In the scene's units, as "m/s". It is empty if there is none, or that cannot be told."""
        return self._quantity.unit

    def __repr__(self) -> str:
        return f"<carom.Quantity {self.formula!r}>"


class Measured(NamedTuple):
    """What a measurement gave, and what its theory says. It is NaN if there was nothing to take."""

    value: float
    theory: float | None
    unit: str


class Measurement:
    """Takes a `statistic` of a formula, in a loop of your own. `World.run` takes the scene's."""

    __slots__ = ("_measurement",)

    def __init__(self, value: str, world: "World", **keys: Unpack[MeasurementOptions]) -> None:
        definition = encode_keys({"value": value, **keys})
        self._measurement = _native.Measurement(_scene_of(world), definition)

    def observe(self, world: "World") -> None:
        """Look at the world. Call it at the start, and after each step."""
        self._measurement.observe(_scene_of(world))

    @property
    def name(self) -> str:
        """The formula, unless it was given one."""
        return self._measurement.name

    @property
    def unit(self) -> str:
        """In the scene's units."""
        return self._measurement.unit

    @property
    def value(self) -> float:
        """NaN until there has been something to measure."""
        return self._measurement.value

    @property
    def theory(self) -> float | None:
        """What it should be, as last observed."""
        return self._measurement.theory

    def __repr__(self) -> str:
        return f"<carom.Measurement {self.name!r}: {self.value:.6g}>"
