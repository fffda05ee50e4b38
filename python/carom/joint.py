"""The handle to a joint."""

from carom._properties import Reading, Setting
from carom.definitions import MotorDef
from carom.reports import LinkEnds, Motor, Segment
from carom.thing import Thing
from carom.values import Color, Flag, JointType, Number, Range, RangeLike, Vec2


class Joint(Thing):
    """A hinge, a slider, a weld, a wheel or gears. Its angle and offset count from its start."""

    __slots__ = ()
    _kind = "joint"

    name = Setting[str, str]("Unique among joints, unless it is empty.")
    number = Reading[int]("How many joints were made before this one.")
    type = Reading[JointType]("Which of the five it is.")

    ends = Reading[LinkEnds]("Its bodies, and its place on each. The ground is None.")
    segment = Reading[Segment]("Where those two places are.")
    axis = Reading[Vec2]("Of a slider or a wheel: of unit length, in the world.")
    angle = Reading[float]("How far `to` has turned against `from_`.")
    offset = Reading[float]("How far `to` has slid along the axis.")
    force = Reading[Vec2]("What it exerts on `to`: the mean over the last step.")
    torque = Reading[float]("What it exerts on `to`, about its place there.")

    limits = Setting[Range | None, RangeLike | None]("(least, most) of the angle or the offset.")
    motor = Setting[Motor | None, Motor | MotorDef | None]("It is assigned whole.")
    stiffness = Setting[float, Number]("Of a spring about the starting angle or offset.")
    damping = Setting[float, Number]("Of that spring.")
    ratio = Setting[float, Number]("Of gears: the spin of `to` is this × that of `from_`.")
    strength = Setting[float | None, Number | None]("It breaks at any force above this.")
    restitution = Setting[float, Number | None]("At its limits. None gives it the world's.")
    collides = Setting[bool, Flag]("Whether the two joined bodies collide.")
    color = Setting[Color | None, Color | None]("None leaves the choice to whoever draws.")

    def _describe(self) -> str:
        return f"{self.name or self.number!r}, a {self.type}"
