"""The handle to a body."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from carom._properties import Reading, Setting
from carom.definitions import HarmonicDef, PulseDef
from carom.reports import BodyContact, BodyForce, Harmonic, Outline, Pulse
from carom.thing import Thing
from carom.values import Array, Color, Flag, Groups, Number, Vec2, Vec2Like, Whole

if TYPE_CHECKING:
    from carom.joint import Joint
    from carom.link import Link


class Body(Thing):
    """A disc, a box, a polygon, a capsule or a compound of those."""

    __slots__ = ()
    _kind = "body"

    name = Setting[str, str]("Unique among bodies, unless it is empty.")
    number = Reading[int]("How many bodies were made before this one.")

    position = Setting[Vec2, Vec2Like]("Of the origin of its frame. Setting it sweeps no path.")
    velocity = Setting[Vec2, Vec2Like]("Of its centre of mass.")
    center = Reading[Vec2]("Its centre of mass.")
    angle = Setting[float, Number]("In radians. A positive one turns x toward y.")
    spin = Setting[float, Number]("In radians a second.")

    radius = Setting[float, Number]("Of a disc, which keeps its mass; or of what holds any other.")
    outlines = Reading[tuple[Outline, ...]]("Each solid, followed by its holes. A disc has none.")
    mass = Setting[float, Number]("The inertia changes in proportion.")
    inertia = Setting[float, Number]("About its centre of mass.")
    charge = Setting[float, Number]("It acts at the centre of mass.")

    restitution = Setting[float, Number | None]("From 0 to 1. None gives it the world's.")
    friction = Setting[float, Number | None]("Coulomb's coefficient. None gives it the world's.")
    static_friction = Setting[float, Number | None]("Holds it while it is not sliding.")
    rolling_resistance = Setting[float, Number | None]("Torque for each radius × normal force.")
    surface_speed = Setting[float, Number]("A belt, which runs as positive spin would move it.")
    one_way = Setting[Vec2 | None, Vec2Like | None]("It blocks only what comes from that side.")
    sensor = Setting[bool, Flag]("Whether it reports what overlaps it, and pushes nothing.")
    color = Setting[Color | None, Color | None]("None leaves the choice to whoever draws.")

    fixed = Setting[bool, Flag]("Fixing it stops it, and ends any drive or grab.")
    rotates = Setting[bool, Flag]("If False, nothing turns it.")
    collides = Setting[bool, Flag]("If False it passes through bodies, though not through walls.")
    group = Setting[int, Whole]("Its collision group, from 0 to 31.")
    ignores = Setting[frozenset[int], Groups]("The groups that it passes through.")
    driven = Setting[bool, Flag]("Whether it keeps its velocity and spin, whatever it pushes.")
    motion = Setting[tuple[Harmonic, ...], Iterable[Harmonic | HarmonicDef]](
        "Drives it along the sum of these."
    )
    pulse = Setting[Pulse | None, Pulse | PulseDef | None]("Of the radius that it is drawn with.")
    gravity_scale = Setting[float, Number]("Its share of the world's gravity.")
    linear_drag = Setting[float, Number]("Slows it by this × its velocity, whatever its mass.")
    spin_drag = Setting[float, Number]("Slows its spin by this × its spin.")

    links = Reading[tuple["Link", ...]]("Those that end on it, in order of creation.")
    joints = Reading[tuple["Joint", ...]]("Those that hold it, in order of creation.")
    contacts = Reading[tuple[BodyContact, ...]]("One for each thing that it rests against.")
    overlaps = Reading[tuple["Body", ...]]("The bodies that overlap it, if it is a sensor.")
    forces = Reading[tuple[BodyForce, ...]](
        "If it is named, its free-body diagram of the last step."
    )
    pointer = Setting[Vec2 | None, Vec2Like]("What it is drawn after, while it is grabbed.")

    @property
    def x(self) -> float:
        """Of its position."""
        return self.position.x

    @x.setter
    def x(self, x: Number) -> None:
        self.position = (x, self.y)

    @property
    def y(self) -> float:
        """Of its position."""
        return self.position.y

    @y.setter
    def y(self, y: Number) -> None:
        self.position = (self.x, y)

    @property
    def vx(self) -> float:
        """Of its velocity."""
        return self.velocity.x

    @vx.setter
    def vx(self, vx: Number) -> None:
        self.velocity = (vx, self.vy)

    @property
    def vy(self) -> float:
        """Of its velocity."""
        return self.velocity.y

    @vy.setter
    def vy(self, vy: Number) -> None:
        self.velocity = (self.vx, vy)

    @property
    def speed(self) -> float:
        """The length of its velocity."""
        return abs(self.velocity)

    @property
    def corners(self) -> Array:
        """The points of its outlines, one outline after another, in the world: shape (n, 2)."""
        return self.read_corners()

    def read_corners(self, blend: Number = 1) -> Array:
        """Give its `corners` as they were that far through the last step."""
        return self._home._read("body.corners", {"blend": blend}, (self._id,)).reshape(-1, 2)

    def apply_force(self, force: Vec2Like, point: Vec2Like | None = None) -> None:
        """Push it throughout the next step, at a point in the world or at its centre of mass."""
        self._call("apply_force", force=force, point=point)

    def apply_torque(self, torque: Number) -> None:
        """Turn it throughout the next step."""
        self._call("apply_torque", torque=torque)

    def apply_impulse(self, impulse: Vec2Like, point: Vec2Like | None = None) -> None:
        """Strike it at once, at a point in the world or at its centre of mass."""
        self._call("apply_impulse", impulse=impulse, point=point)

    def apply_angular_impulse(self, impulse: Number) -> None:
        """Change its angular momentum at once."""
        self._call("apply_angular_impulse", impulse=impulse)

    def grab(self, pointer: Vec2Like) -> None:
        """Take hold of it. It is then drawn after its `pointer`, and collides on the way."""
        self._call("grab", pointer=pointer)

    def release(self) -> None:
        """Let go of it. It flies on at the velocity that it has."""
        self._call("release")

    def _describe(self) -> str:
        return f"{self.name or self.number!r} at ({self.x:.6g}, {self.y:.6g})"
