"""What a world tells about itself. Each is a copy, which cannot be changed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from carom.values import Array, BodyForceType, Color, EventType, Vec2

if TYPE_CHECKING:
    from carom.body import Body
    from carom.fixtures import Wall
    from carom.joint import Joint
    from carom.link import Link

Amount = TypeVar("Amount", float, Array)


@dataclass(frozen=True)
class Target:
    """Something that can be hit: a body, a wall, a link, a joint, or the bounds.

    Attributes:
        part: A body's shape, a wall's segment, or the side of the bounds: 0 to 3 for least x,
            greatest x, least y and greatest y.
    """

    kind: Literal["body", "wall", "bounds", "link", "joint"]
    body: Body | None
    wall: Wall | None
    link: Link | None
    joint: Joint | None
    part: int


@dataclass(frozen=True)
class Impact:
    """Two things strike.

    Attributes:
        normal: Of unit length, from `b` toward `a`.
        impulse: On `a`, along the normal.
        speed: How fast the two were closing.
    """

    a: Target
    b: Target
    time: float
    point: Vec2
    normal: Vec2
    impulse: float
    speed: float


@dataclass(frozen=True)
class WorldEvent:
    """An impact, a break, or the beginning or the end of a contact or an overlap.

    Attributes:
        a: For an entry or an exit, the sensor. Either may have been removed since.
        b: None for a break.
        normal: Of an impact or a touch, from `b` toward `a`.
    """

    type: EventType
    a: Target
    b: Target | None
    time: float
    point: Vec2
    normal: Vec2
    impulse: float


@dataclass(frozen=True)
class BodyContact:
    """A lasting contact, as one of its bodies sees it.

    Attributes:
        normal: Of unit length, toward the body.
        force: Along the normal, as the last step ended.
    """

    other: Target
    point: Vec2
    normal: Vec2
    force: float


@dataclass(frozen=True)
class BodyForce:
    """One arrow of a free-body diagram: the mean `force` over the last step, and where it acts."""

    type: BodyForceType
    force: Vec2
    at: Vec2


@dataclass(frozen=True)
class RayHit:
    """Where a ray enters something, at a `distance` from its start."""

    target: Target
    point: Vec2
    normal: Vec2
    distance: float


class LinkEnd(NamedTuple):
    """A point in a body's frame, or with no body a fixed point."""

    body: Body | None
    at: Vec2


class LinkEnds(NamedTuple):
    """The two ends of a link or a joint."""

    from_: LinkEnd
    to: LinkEnd


class Segment(NamedTuple):
    """Two points."""

    from_: Vec2
    to: Vec2


class Parts(NamedTuple):
    """What a builder made, in order of creation."""

    bodies: tuple[Body, ...]
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Break:
    """A `link` or a `joint` that was loaded past its strength, and is gone."""

    link: Link | None
    joint: Joint | None
    from_: LinkEnd
    to: LinkEnd
    time: float
    point: Vec2
    tension: float


@dataclass(frozen=True)
class Outline:
    """A closed line around a body, or around a hole in it, in the body's frame.

    Attributes:
        rounding: The body reaches this far beyond the line.
        shape: Which of a compound's shapes it belongs to.
    """

    points: tuple[Vec2, ...]
    rounding: float
    shape: int
    is_hole: bool
    color: Color | None
    is_sensor: bool


@dataclass(frozen=True)
class Lost(Generic[Amount]):
    """The energy that each cause has taken."""

    impacts: Amount
    friction: Amount
    drag: Amount
    damping: Amount
    breaks: Amount

    @property
    def total(self) -> Amount:
        """What all of them have taken."""
        return self.impacts + self.friction + self.drag + self.damping + self.breaks


@dataclass(frozen=True)
class Energy(Generic[Amount]):
    """Where the energy went: numbers for a world, and arrays for a run.

    Attributes:
        start: Kinetic plus potential, as the first step began.
        potential: That of gravity is zero at the world's `datum`.
        added: Net work from outside: forces, impulses and every other change.
        error: What is unexplained: total + lost.total - start - added.
    """

    start: Amount
    kinetic: Amount
    potential: Amount
    added: Amount
    lost: Lost[Amount]
    error: Amount

    @property
    def total(self) -> Amount:
        """Kinetic plus potential."""
        return self.kinetic + self.potential


@dataclass(frozen=True)
class WorldWarning:
    """A place where the engine gave up exactness: first at `time`, and in so many `steps`."""

    message: str
    time: float
    steps: int


@dataclass(frozen=True)
class Harmonic:
    """One term of a driven body's motion: amplitude·sin(omega·t + phase)."""

    amplitude: Vec2
    omega: float
    phase: float


@dataclass(frozen=True)
class Pulse:
    """Adds amplitude·sin(omega·t + phase) to the radius that a disc is drawn with."""

    amplitude: float
    omega: float
    phase: float


@dataclass(frozen=True)
class Motor:
    """Turns a hinge or a wheel, or moves a slider.

    Attributes:
        speed: Of `to`, less that of `from_`. Without one it is a brake.
        torque: The most that it has; unlimited if None.
        force: The same, on a slider.
        target: Makes it a servo, which goes to this angle or offset.
    """

    speed: float | None = None
    torque: float | None = None
    force: float | None = None
    target: float | None = None


@dataclass(frozen=True)
class Overlays:
    """What a picture shows besides the world itself."""

    title: bool = True
    time: bool = False
    impacts: bool = False
    names: bool = False
    velocity: bool = False
    speed: bool = False
    tension: bool = False
    forces: bool = False
    axes: bool = False
    grid: bool = False
    ruler: bool = False
    stopwatch: bool = False


@dataclass(frozen=True)
class Trails:
    """The paths that a picture draws behind `bodies`, or with none behind the leading ones."""

    seconds: float
    bodies: tuple[Body, ...]


@dataclass(frozen=True)
class Units:
    """The names of a scene's units. They label axes and the clock, and convert nothing."""

    length: str = ""
    mass: str = ""
    time: str = "s"
    energy: str = ""


@dataclass(frozen=True)
class Parameter:
    """A named number that formulas may use, and its slider.

    Attributes:
        degrees: Whether it is shown in degrees. Its numbers are radians all the same.
    """

    name: str
    value: float
    min: float | None
    max: float | None
    step: float | None
    unit: str
    label: str
    degrees: bool
