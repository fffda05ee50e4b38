"""The handles to forces that act on many bodies. Each key is a property."""

from collections.abc import Mapping
from typing import Any, ClassVar

from carom._properties import Reading, Setting
from carom.fixtures import KEY
from carom.thing import Thing
from carom.values import Box, BoxLike, ForceType, Groups, Number, Vec2, Vec2Like


class Force(Thing):
    """A force of any type. None of them moves a fixed or a driven body."""

    __slots__ = ()
    _kind = "force"
    _classes: ClassVar[dict[str, "type[Force]"]] = {}

    def __init_subclass__(cls, word: ForceType | None = None) -> None:
        if word:
            cls._classes[word] = cls

    type = Reading[ForceType]("Its word in a scene.")
    definition = Reading[dict[str, Any]]("A copy of all of its keys.")
    groups = Setting[frozenset[int], Groups]("If any, it acts only on those.", within=KEY)

    def set(self, **changes: object) -> None:
        """Change several of its keys at once."""
        self._change(changes, KEY)

    def _call(self, operation: str, /, **arguments: object) -> Any:
        if operation.endswith(KEY):  # The engine has a pair of members for each type.
            operation = operation.replace(KEY, self.type)
        return super()._call(operation, **arguments)

    def _describe(self) -> str:
        keys = self.definition.items()
        return ", ".join(f"{key}={value!r}" for key, value in keys if value)


class _RegionalForce(Force):
    __slots__ = ()

    region = Setting[Box | None, BoxLike | None]("It acts only within this.", within=KEY)


class _Resistance(_RegionalForce):
    __slots__ = ()

    linear = Setting[float, Number]("The coefficient of the speed.", within=KEY)
    quadratic = Setting[float, Number]("The coefficient of its square.", within=KEY)


class _PairForce(Force):
    __slots__ = ()

    constant = Setting[float, Number]("That of its law.", within=KEY)
    softening = Setting[float, Number]("A length s, which makes r √(r² + s²).", within=KEY)


class Drag(_Resistance, word="drag"):
    """Slows every body by constant + linear·v + quadratic·v², whatever its mass."""

    __slots__ = ()

    constant = Setting[float, Number]("It stops a body, and never reverses it.", within=KEY)


class Fluid(_Resistance, word="fluid"):
    """Resists with a force of width × (linear·v + quadratic·v²), and buoys bodies up."""

    __slots__ = ()

    density = Setting[float, Number]("Bodies that are less dense float.", within=KEY)
    velocity = Setting[Vec2, Vec2Like]("Of the current.", within=KEY)


class Wind(_Resistance, word="wind"):
    """Brings every body toward the air's velocity, whatever its mass."""

    __slots__ = ()

    velocity = Setting[Vec2, Vec2Like]("Of the air.", within=KEY)
    gust = Setting[float, Number]("The most that gusts change it, as a share.", within=KEY)
    gust_period = Setting[float, Number]("Of the slowest gusts.", within=KEY)


class Attractor(_RegionalForce, word="attractor"):
    """Accelerates every body toward a point by strength / r²."""

    __slots__ = ()

    position = Setting[Vec2, Vec2Like]("That point.", within=KEY)
    strength = Setting[float, Number]("It repels if this is negative.", within=KEY)
    softening = Setting[float, Number]("A length s, which makes r √(r² + s²).", within=KEY)


class Gravitation(_PairForce, word="gravitation"):
    """Newton's law between every two bodies: constant·m₁·m₂ / r²."""

    __slots__ = ()


class Electric(_RegionalForce, word="electric"):
    """A force of charge × field."""

    __slots__ = ()

    field = Setting[Vec2, Vec2Like]("The same everywhere.", within=KEY)


class Magnetic(_RegionalForce, word="magnetic"):
    """A force of charge × field × (vy, −vx)."""

    __slots__ = ()

    field = Setting[float, Number]("With y up, out of the picture.", within=KEY)


class Coulomb(_PairForce, word="coulomb"):
    """Coulomb's law between every two bodies: constant·q₁·q₂ / r²."""

    __slots__ = ()


class LennardJones(Force, word="lennard_jones"):
    """The 12-6 potential between every two bodies, shifted to zero at the cutoff."""

    __slots__ = ()

    epsilon = Setting[float, Number]("The depth of the well.", within=KEY)
    sigma = Setting[float, Number]("Where the unshifted potential is zero.", within=KEY)
    cutoff = Setting[float | None, Number | None]("2.5 sigma if None.", within=KEY)


class Formula(_RegionalForce, word="formula"):
    """A force or a potential, as formulas in x, y, vx, vy, t, m, q and the parameters."""

    __slots__ = ()

    force = Setting[tuple[str, ...] | None, Vec2Like | None]("Along x, and y.", within=KEY)
    parameters = Setting[Mapping[str, float], Mapping[str, Number]](
        "The numbers that its formulas name. They are assigned whole.", within=KEY
    )
    potential = Setting[str | None, Number | None]("In place of the force.", within=KEY)
