"""The keys of what a world is made from. They are those of scenes, and mean the same.

These types are for editors and mypy. The engine's own reader checks what is passed.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Required, TypeAlias, TypedDict

from carom.reports import Harmonic, LinkEnd, Motor, Overlays, Pulse, Trails, Units
from carom.values import (
    BoundsType,
    BoxLike,
    Color,
    FillRule,
    Flag,
    Groups,
    Number,
    PinnedEnds,
    Points,
    RangeLike,
    Statistic,
    Theme,
    Vec2Like,
    Whole,
    YAxis,
)

if TYPE_CHECKING:
    from carom.body import Body

BodyLike: TypeAlias = "Body | str"
"""A body, or its name."""
LinkEndLike: TypeAlias = "BodyLike | tuple[BodyLike, Vec2Like] | LinkEnd | Vec2Like"
"""A body, a body and a point in its frame, or a fixed point."""


class _Material(TypedDict, total=False):
    restitution: Number | None
    friction: Number | None


class _Grip(_Material, total=False):
    static_friction: Number | None
    rolling_resistance: Number | None


class _Surface(_Material, total=False):
    color: Color | None
    group: Whole
    ignores: Groups


class _Solid(_Surface, _Grip, total=False):
    surface_speed: Number
    one_way: Vec2Like | None


# Bodies


class HarmonicDef(TypedDict, total=False):
    """One term of a driven body's motion: amplitude·sin(omega·t + phase)."""

    amplitude: Required[Vec2Like]
    omega: Required[Number]
    phase: Number


class PulseDef(TypedDict, total=False):
    """Adds amplitude·sin(omega·t + phase) to the radius that a disc is drawn with."""

    amplitude: Required[Number]
    omega: Required[Number]
    phase: Number


class _Outline(TypedDict, total=False):
    size: Vec2Like | None
    points: Points
    holes: Iterable[Points]
    path: str
    fill_rule: FillRule
    sides: Whole | None
    length: Number | None
    rounding: Number


class ShapeDef(_Outline, _Grip, total=False):
    """One shape of a compound, or the shape of a query."""

    position: Vec2Like
    angle: Number
    radius: Number | None
    density: Number | None
    color: Color | None
    sensor: Flag


class _Shapes(_Outline, total=False):
    shapes: Iterable[ShapeDef]


class _Matter(_Solid, total=False):
    name: str
    velocity: Vec2Like
    mass: Number | None
    density: Number | None
    inertia: Number | None
    charge: Number
    fixed: Flag
    rotates: Flag
    collides: Flag
    driven: Flag
    motion: Iterable[HarmonicDef | Harmonic]
    pulse: PulseDef | Pulse | None
    sensor: Flag
    gravity_scale: Number
    linear_drag: Number
    spin_drag: Number


class DiscDef(_Matter, total=False):
    """A body whose one shape is a disc about its position."""

    position: Vec2Like
    angle: Number
    spin: Number
    radius: Number


class BodyDef(DiscDef, _Shapes, total=False):
    """A body with a `size`, `points`, a `path`, `sides`, a `length` or `shapes`; else a disc."""


class _Draws(_Matter, _Shapes, total=False):
    radius: RangeLike
    speed: RangeLike
    angle: RangeLike
    spin: RangeLike
    region: BoxLike | None
    mass_per_radius: Number | None
    colors: Iterable[Color]


class ScatterDef(_Draws, total=False):
    """Bodies at random places and with random headings."""

    count: Whole


class EmitterDef(_Draws, total=False):
    """A source of bodies."""

    position: Vec2Like
    rate: Number
    lifetime: RangeLike | None
    direction: Number
    spread: Number
    fade: Number
    ramp: Iterable[Color]
    count: Whole | None


class RowStep(TypedDict, total=False):
    """What each body of a row adds to the one before it."""

    position: Vec2Like
    velocity: Vec2Like
    radius: Number
    omega: Number
    phase: Number
    pulse_phase: Number
    angle: Number
    size: Vec2Like
    charge: Number


class RowDef(TypedDict, total=False):
    """Bodies that differ by even steps."""

    first: BodyDef
    count: Whole
    step: RowStep
    ramp: Iterable[Color]


class WallDef(_Solid, total=False):
    """A fixed polyline through `points`, or a ring or an arc of `radius` about `center`."""

    points: Points
    center: Vec2Like | None
    radius: Number | None
    angles: RangeLike | None
    thickness: Number


# Links and joints. Their ends are arguments of their own, since `from` is a word of Python's.


class _Strand(_Surface, total=False):
    name: str
    strength: Number | None
    thickness: Number


class _Spring(TypedDict, total=False):
    stiffness: Number | None
    damping: Number | None
    frequency: Number | None
    damping_ratio: Number | None


class RodDef(_Strand, total=False):
    """A link that keeps its length."""

    length: Number | None
    solid: Flag
    collides: Flag


class SpringDef(RodDef, _Spring, total=False):
    """A link that pulls with stiffness × stretch + damping × the rate of stretching."""


class RopeDef(RodDef, total=False):
    """A link that is slack when shorter than its length, and is never longer."""

    through: Points


class _Assembly(_Strand, total=False):
    mass: Number | None
    density: Number | None
    velocity: Vec2Like


class _Net(_Assembly, _Spring, total=False):
    radius: Number | None
    solid: Flag
    self_collides: Flag
    pin_color: Color | None


Pin: TypeAlias = (
    Literal[
        "top",
        "bottom",
        "left",
        "right",
        "edges",
        "corners",
        "top_corners",
        "top_left",
        "top_right",
        "bottom_left",
        "bottom_right",
    ]
    | tuple[Whole, Whole]
)
"""Some of a cloth's nodes, or the one at (column, row)."""


class ClothDef(_Net, total=False):
    """Nodes, row by row, each linked to its neighbours."""

    position: Vec2Like
    columns: Whole
    rows: Whole
    spacing: Number
    pinned: Pin | Iterable[Pin] | Literal["none"]
    shear: Flag
    bend: Flag
    brace_stiffness: Number | None


class ChainDef(_Net, total=False):
    """Equal links in a line."""

    count: Whole
    length: Number | None
    pinned: PinnedEnds


class BlobDef(_Assembly, total=False):
    """A soft ball: a ring of nodes with gas inside."""

    position: Vec2Like
    radius: Number
    count: Whole
    firmness: Number
    damping_ratio: Number


class MotorDef(TypedDict, total=False):
    """Turns a hinge or a wheel, or moves a slider. With a `target` it is a servo."""

    speed: Number | None
    torque: Number | None
    force: Number | None
    target: Number | None


class JointDef(_Spring, total=False):
    """A hinge, a slider, a weld, a wheel or gears."""

    at: Vec2Like | None
    axis: Vec2Like | None
    limits: RangeLike | None
    motor: MotorDef | Motor | None
    ratio: Number | None
    name: str
    strength: Number | None
    restitution: Number | None
    collides: Flag
    color: Color | None


# Forces


class _Grouped(TypedDict, total=False):
    groups: Groups


class _Regional(_Grouped, total=False):
    region: BoxLike | None


class _Resistance(_Regional, total=False):
    linear: Number
    quadratic: Number


class DragDef(_Resistance, total=False):
    """Slows every body by constant + linear·v + quadratic·v², whatever its mass."""

    constant: Number


class FluidDef(_Resistance, total=False):
    """Resists with a force of width × (linear·v + quadratic·v²), and buoys bodies up."""

    density: Number
    velocity: Vec2Like


class WindDef(_Resistance, total=False):
    """Brings every body toward the air's `velocity`, which must be given."""

    velocity: Vec2Like
    gust: Number
    gust_period: Number


class AttractorDef(_Regional, total=False):
    """Accelerates every body toward a point by `strength` / r². That must be given."""

    position: Vec2Like
    strength: Number
    softening: Number


class GravitationDef(_Grouped, total=False):
    """Newton's law between every two bodies."""

    constant: Number
    softening: Number


class ElectricDef(_Regional, total=False):
    """A force of charge × `field`."""

    field: Vec2Like


class MagneticDef(_Regional, total=False):
    """A force of charge × `field` × (vy, −vx)."""

    field: Number


class CoulombDef(_Grouped, total=False):
    """Coulomb's law between every two bodies."""

    constant: Number
    softening: Number


class LennardJonesDef(_Grouped, total=False):
    """The 12-6 potential between every two bodies, shifted to zero at the `cutoff`."""

    epsilon: Number
    sigma: Number
    cutoff: Number | None


class FormulaDef(_Regional, total=False):
    """A `force` or a `potential`, as formulas in x, y, vx, vy, t, m, q and the parameters."""

    force: Vec2Like | None
    potential: Number | None
    parameters: Mapping[str, Number]


# Worlds and scenes


class Bounds(_Grip, total=False):
    """The edges of the world's area, and their surface."""

    type: BoundsType


class WorldDef(TypedDict, total=False):
    """A world's settings."""

    size: Vec2Like
    bounds: BoundsType | Bounds
    gravity: Vec2Like
    rate: Number
    seed: Whole
    sleep: Flag
    restitution: Number
    friction: Number
    static_friction: Number | None
    rolling_resistance: Number
    datum: Vec2Like | None
    events: Flag


class PlotOptions(TypedDict, total=False):
    """What a plot is against, and the formulas that are laid over it as dashed curves."""

    x: str
    theory: str | Iterable[str]
    title: str
    x_label: str
    y_label: str


class PlotDef(PlotOptions):
    """Quantities against another, each a formula."""

    y: str | Iterable[str]


class MeasurementOptions(TypedDict, total=False):
    """Which `statistic` to take, from the time `after` on, and what it should be."""

    name: str
    theory: Number
    statistic: Statistic
    after: Number
    unit: str


class MeasurementDef(MeasurementOptions):
    """One number that a run gives, from the formula `value`."""

    value: str


class TrailsDef(TypedDict, total=False):
    """The paths that a picture draws behind bodies."""

    seconds: Required[Number]
    bodies: Iterable[BodyLike]


OverlaysLike: TypeAlias = Overlays | Mapping[str, Flag] | Iterable[str]
TrailsLike: TypeAlias = Number | TrailsDef | Trails
UnitsLike: TypeAlias = Literal["SI"] | Units | Mapping[str, str]


class LookDef(TypedDict, total=False):
    """How a world is shown."""

    title: str
    background: Color | None
    view: BoxLike | None
    overlays: OverlaysLike
    trails: TrailsLike
    y: YAxis
    theme: Theme
    strobe: Number
    units: UnitsLike
    speed: Number


_Items: TypeAlias = Iterable[Mapping[str, Any]]


class SceneDef(WorldDef, LookDef, total=False):
    """All of the keys of a scene."""

    parameters: Mapping[str, Number | Mapping[str, Any]]
    duration: Number | None
    until: str
    plots: Iterable[PlotDef | str]
    measurements: Iterable[MeasurementDef | str]
    question: str
    answer: str
    bodies: Iterable[BodyDef]
    scatter: Iterable[ScatterDef]
    rows: Iterable[RowDef]
    emitters: Iterable[EmitterDef]
    walls: Iterable[WallDef]
    cloths: Iterable[ClothDef]
    blobs: Iterable[BlobDef]
    forces: _Items
    springs: _Items
    rods: _Items
    ropes: _Items
    chains: _Items
    hinges: _Items
    sliders: _Items
    welds: _Items
    wheels: _Items
    gears: _Items
