"""The handles to walls and emitters, which the engine keeps as whole definitions."""

from collections.abc import Mapping
from typing import Any, Unpack

from carom._properties import Reading, Setting
from carom.definitions import EmitterDef
from carom.thing import Thing
from carom.values import Box, BoxLike, Number, Range, RangeLike, Vec2, Vec2Like, Whole

KEY = "definition"


class Wall(Thing):
    """A fixed polyline, ring or arc."""

    __slots__ = ()
    _kind = "wall"

    definition = Reading[dict[str, Any]]("A copy of all of its keys.")
    points = Reading[tuple[Vec2, ...]]("Of a polyline.", within=KEY)
    center = Reading[Vec2 | None]("Of a ring.", within=KEY)
    radius = Reading[float | None]("Of a ring.", within=KEY)
    surface_speed = Setting[float, Number]("A belt, in the order of the points.", within=KEY)

    def _change(self, changes: Mapping[str, object], within: str) -> None:
        super()._change(changes, "")

    def _describe(self) -> str:
        return f"through {len(self.points)} points" if self.points else f"of radius {self.radius:g}"


class Emitter(Thing):
    """A source of bodies. Changes are for the bodies to come, and keep its beat."""

    __slots__ = ()
    _kind = "emitter"

    definition = Reading[dict[str, Any]]("A copy of all of its keys.")
    emitted = Reading[int]("How many bodies it has made.")
    position = Setting[Vec2, Vec2Like]("Where they start.", within=KEY)
    region = Setting[Box | None, BoxLike | None]("In place of the position.", within=KEY)
    rate = Setting[float, Number]("Bodies a second; 0 pauses it.", within=KEY)
    count = Setting[int | None, Whole | None]("It stops once it has made so many.", within=KEY)
    lifetime = Setting[Range | None, RangeLike | None]("For ever if None.", within=KEY)
    speed = Setting[Range, RangeLike]("At birth.", within=KEY)
    direction = Setting[float, Number]("The angle that it points at.", within=KEY)
    spread = Setting[float, Number]("The whole width of the fan of headings.", within=KEY)

    def set(self, **changes: Unpack[EmitterDef]) -> None:
        """Change any of its keys."""
        self._change(changes, KEY)

    def _describe(self) -> str:
        return f"at a rate of {self.rate:g}"
