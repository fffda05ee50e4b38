"""The world, and how it is made, stepped, shown and saved."""

import copy
import dataclasses
import json
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal, Self, SupportsFloat, Unpack

from carom import _native
from carom._adding import Adding, with_keys_in_docstrings
from carom._convert import encode, encode_keys, whole
from carom._files import PathLike, read_scene, write_whole
from carom._looks import change_look
from carom._properties import Reading, Setting
from carom._reading import BulkReads, Queries
from carom._recording import record_run
from carom.body import Body
from carom.definitions import (
    LookDef,
    MeasurementDef,
    OverlaysLike,
    PlotDef,
    SceneDef,
    TrailsLike,
    UnitsLike,
)
from carom.errors import Error, SceneError, advice, warn
from carom.fixtures import Emitter, Wall
from carom.forces import Force
from carom.joint import Joint
from carom.link import Link
from carom.pictures import Picture
from carom.quantity import Quantity, compiled
from carom.reports import (
    Break,
    Energy,
    Impact,
    Overlays,
    Parameter,
    Trails,
    Units,
    WorldEvent,
    WorldWarning,
)
from carom.run import Replay, Run
from carom.thing import Thing
from carom.values import Box, BoxLike, Color, Flag, Number, Theme, Vec2, Vec2Like, Whole, YAxis

SETTINGS = "settings"
LOOK = "look"

Overrides = Mapping[str, object] | Iterable[str]


@with_keys_in_docstrings
class World(Adding, BulkReads, Queries):
    """Bodies, links, joints, walls and forces, the time that has passed, and how to show them.

    It takes the keys of a scene: `World(gravity=(0, 980), restitution=0.8)`. By default it is 800
    by 600 within walls, with y down, no gravity, no friction and 60 steps a second.

    A bad value or a stale handle raises `Error` and changes nothing. Threads may share a world,
    and take turns with it; separate worlds step side by side.
    """

    __slots__ = ("__weakref__", "_findings", "_identity", "_last_run", "_threads")
    _identity: object  # By which a run knows its world's handles, without keeping it alive.
    _last_run: Run | None
    _findings: tuple[str, str]  # The hash at the end of that run, and what it adds to the summary.
    _threads: int

    def __init__(self, **keys: Unpack[SceneDef]) -> None:
        """Make a world."""
        try:
            self._adopt(_native.Scene(encode_keys(keys).encode(), "{}"))
        except SceneError as error:  # Its place is in a text that the caller never saw.
            raise Error(error.field, error.reason) from None
        for warning in self._call("scene_warnings"):
            warn(warning.partition(": ")[2])

    def _adopt(self, scene: _native.Scene) -> Self:
        self._scene = scene
        self._identity = object()
        self._last_run = None
        self._findings = ("", "")
        self._threads = 0
        return self

    # Scenes and saved runs

    @classmethod
    def load(
        cls,
        scene: PathLike,
        *,
        parameters: Mapping[str, Number] | None = None,
        seed: Whole | None = None,
        overrides: Overrides = (),
    ) -> Self:
        """Build a scene, or open a saved run. A mistake in it raises `SceneError`.

        Args:
            scene: A file, or one of the names in `carom.scenes()`.
            parameters: New values for the scene's, such as {"v": 30, "theta": "45 deg"}.
            seed: In place of the scene's own.
            overrides: Changes to its text, such as {"bodies.ball.mass": 2}, or ["friction=0.1"].
        """
        source, text = read_scene(scene)
        return cls.loads(text, source=source, parameters=parameters, seed=seed, overrides=overrides)

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        source: str = "scene",
        parameters: Mapping[str, Number] | None = None,
        seed: Whole | None = None,
        overrides: Overrides = (),
    ) -> Self:
        """Do as `load` does, with the JSON5 itself. Errors call it by the name `source`."""
        if not isinstance(text, str | bytes):
            raise Error("text", f"must be the JSON5 of a scene, got {text!r:.80}")
        changes = _assignments("overrides", overrides, "")
        if parameters is not None:
            changes += _assignments("parameters", parameters, "parameters.")
        options = encode_keys({"source": source, "seed": seed, "overrides": changes})
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        world = cls.__new__(cls)._adopt(_native.Scene(data, options))
        for warning in world._call("scene_warnings"):
            warn(warning)
        return world

    def save_run(self) -> str:
        """Give all that there is to it as JSON, from which `loads` goes on bit for bit."""
        return self._bytes("save_run", {}).decode()

    def save(self, path: PathLike) -> None:
        """Write `save_run()` to a file, which `load`, the command and its window open."""
        write_whole(path, self.save_run())

    def copy(self) -> Self:
        """Make an independent world, which has the same ids and runs on bit for bit alike."""
        twin = type(self).__new__(type(self))._adopt(self._scene.copy())
        twin._findings, twin._threads = self._findings, self._threads
        if own := getattr(self, "__dict__", None):  # Of a subclass.
            vars(twin).update(own)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        twin._identity = copy.deepcopy(self._identity, memo)
        if own := getattr(self, "__dict__", None):
            vars(twin).update(copy.deepcopy(own, memo))
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        own = getattr(self, "__dict__", None)
        return self.save_run(), self._identity, self._findings, self._threads, own

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._adopt(_native.Scene(state[0].encode(), "{}"))
        _, self._identity, self._findings, self.threads, own = state
        if own:
            vars(self).update(own)

    # Time

    time = Reading[float]("The seconds since it began.")
    steps = Reading[int]("How many it has made.")

    def step(self, count: Whole = 1) -> None:
        """Advance by 1 / `rate` seconds, so many times. Nothing is recorded."""
        for _ in range(whole("count", count)):
            self._scene.step()

    def step_until(self, condition: str | Quantity) -> bool:
        """Make one step, or the part of it in which a condition turns true. Tell whether it did."""
        return compiled("condition", condition, self._scene).step_until(self._scene)

    def run(
        self,
        seconds: SupportsFloat | None = None,
        *,
        steps: Whole | None = None,
        until: str | Quantity | None = None,
        every: SupportsFloat | None = None,
        record: Thing | str | Iterable[Thing | str] | None = None,
    ) -> Run:
        """Advance, and give what happened as NumPy arrays.

        Ctrl-C stops it between two steps, and `last_run` then holds the run so far.

        Args:
            seconds: How long; by default the scene's `duration`, or else 10, or 100 with `until`.
            steps: In place of `seconds`.
            until: A condition such as "ball.y < 0", which ends it at the true moment that it turns
                true. By default the scene's; "" is none.
            every: The seconds between samples, rounded to whole steps; by default one step.
            record: The bodies, links and joints to keep traces of; by default all.
        """
        condition = self.until if until is None else until
        return record_run(self, seconds, steps, condition, every, record)

    @property
    def last_run(self) -> Run | None:
        """Its latest run, even if that was interrupted. Copies start without one."""
        return self._last_run

    # What is in it

    bodies = Reading[tuple[Body, ...]]("In order of creation.")
    links = Reading[tuple[Link, ...]]("Its springs, rods and ropes, in order of creation.")
    joints = Reading[tuple[Joint, ...]]("In order of creation.")
    walls = Reading[tuple[Wall, ...]]("In order of creation.")
    emitters = Reading[tuple[Emitter, ...]]("In order of creation.")
    grabbed = Reading[tuple[Body, ...]]("The bodies that are held.")
    body_count = Reading[int]("How many bodies it has.")
    link_count = Reading[int]("How many links it has.")
    joint_count = Reading[int]("How many joints it has.")

    @property
    def forces(self) -> tuple[Force, ...]:
        """Those that act on many bodies, in order of creation."""
        plain = self._ask(tuple[Force, ...], "forces", {})
        return tuple(Force._classes[force.type](self, force.id) for force in plain)

    def find_body(self, name: str) -> Body | None:
        """Give the body of that name, if there is one."""
        return self._ask(Body, "find_body", {"name": name})

    def find_link(self, name: str) -> Link | None:
        """Give the link of that name, if there is one."""
        return self._ask(Link, "find_link", {"name": name})

    def find_joint(self, name: str) -> Joint | None:
        """Give the joint of that name, if there is one."""
        return self._ask(Joint, "find_joint", {"name": name})

    def __getitem__(self, name: str) -> Body:
        """Give the body of that name, or raise KeyError."""
        if body := self.find_body(name):
            return body
        hint = advice(name, (body.name for body in self.bodies))
        if other := self.find_link(name) or self.find_joint(name):
            hint = f"; that is a {other._kind}, which find_{other._kind} gives"
        raise KeyError(f"no body is called {name!r}{hint}")

    def __contains__(self, thing: object) -> bool:
        """Tell whether a thing, or a body of that name, is in this world now."""
        if isinstance(thing, str):
            return self.find_body(thing) is not None
        return isinstance(thing, Thing) and thing.world is self and thing.exists

    __iter__ = None  # Or Python would loop by numbers through __getitem__.

    def remove(self, thing: Thing) -> None:
        """Take a thing out. A body's links and joints go with it."""
        if not isinstance(thing, Thing):
            raise Error("thing", f"must be a handle, such as a Body; got {thing!r:.80}")
        thing._id_in(self, "thing")
        thing.remove()

    # Settings

    settings = Reading[dict[str, Any]]("A copy of all of them.")
    size = Reading[Vec2]("Of the bounded area, from the origin.", within=SETTINGS)
    rate = Reading[float]("Steps a second.", within=SETTINGS)
    gravity = Setting[Vec2, Vec2Like]("An acceleration.", within=SETTINGS)
    restitution = Setting[float, Number]("Of each surface that has none.", within=SETTINGS)
    friction = Setting[float, Number]("Of each surface that has none.", within=SETTINGS)
    static_friction = Setting[float | None, Number | None]("Likewise.", within=SETTINGS)
    rolling_resistance = Setting[float, Number]("Of each surface that has none.", within=SETTINGS)

    @property
    def threads(self) -> int:
        """The most that a step may use; 0 is one for each core. Results do not depend on it."""
        return self._threads

    @threads.setter
    def threads(self, threads: Whole) -> None:
        count = whole("threads", threads)
        self._call("set_threads", threads=count)
        self._threads = count

    def set_events(self, events: Flag) -> None:
        """Choose whether steps list their `events`."""
        self._call("set_events", events=events)

    def _change(self, changes: Mapping[str, object], within: str) -> None:
        if within == LOOK:
            change_look(self, changes, self._identity)
        else:
            for key, value in changes.items():
                self._call(f"set_{key}", **{key: value})

    # Measurements

    impacts = Reading[tuple[Impact, ...]]("Those of the last step, in time order.")
    breaks = Reading[tuple[Break, ...]]("The links and joints that broke in the last step.")
    momentum = Reading[Vec2]("Of all bodies.")
    pressure = Reading[float]("The mean since the start, on walled or wrapping bounds.")
    energy = Reading[Energy[float]]("The ledger: where the energy went.")
    impact_count = Reading[int]("Since the start.")
    hash = Reading[str]("Of the whole physical state, and the same on every platform.")
    warnings = Reading[tuple[WorldWarning, ...]]("Where the engine gave up exactness.")

    @property
    def events(self) -> tuple[WorldEvent, ...]:
        """All that happened in the last step, in time order, after `set_events(True)`."""
        events = self._ask(tuple[WorldEvent, ...], "events", {})
        return tuple(dataclasses.replace(e, b=None) if e.type == "break" else e for e in events)

    def measure(self, formula: str) -> float:
        """Give any quantity as it is now, such as "ball.mass * g * ball.y"."""
        return Quantity(formula, self)(self)

    def summary(self) -> dict[str, Any]:
        """Give its state and measurements, as `carom run --json` prints them.

        While it stands as a run left it, that includes the run's `until` and `measurements`.
        """
        summary: dict[str, Any] = json.loads(self._bytes("summary", {}))
        hash_after_run, findings = self._findings
        return summary | json.loads(findings) if summary["hash"] == hash_after_run else summary

    # The lesson

    question = Setting[str, str]("What the lesson asks.", within=LOOK)
    answer = Setting[str, str]("What the textbook says.", within=LOOK)
    duration = Setting[float | None, Number | None]("Of a run, in its own time.", within=LOOK)
    until = Reading[str]("The condition that ends a run sooner, if any.", within=LOOK)
    plots = Reading[list[PlotDef]]("A copy of those that `Run.plot` draws.", within=LOOK)
    measurements = Reading[list[MeasurementDef]]("A copy of those that runs take.", within=LOOK)
    sliders = Reading[tuple[Parameter, ...]]("Its parameters, with their ranges and units.")

    @property
    def parameters(self) -> Mapping[str, float]:
        """The values that it was built from. To change one, `load` the scene again."""
        return MappingProxyType({parameter.name: parameter.value for parameter in self.sliders})

    # Pictures

    title = Setting[str, str]("Shown at the top.", within=LOOK)
    background = Setting[Color | None, Color | None]("The theme's if None.", within=LOOK)
    view = Setting[Box | None, BoxLike | None]("The part of the plane to draw.", within=LOOK)
    overlays = Setting[Overlays, OverlaysLike]("Names or a dict change only those.", within=LOOK)
    trails = Setting[Trails, TrailsLike]("Seconds, or {seconds, bodies}.", within=LOOK)
    y = Setting[YAxis, YAxis]("Which way y grows. The physics is the same.", within=LOOK)
    theme = Setting[Theme, Theme]("Light suits paper and projectors.", within=LOOK)
    strobe = Setting[float, Number]("The time between the images left behind.", within=LOOK)
    units = Setting[Units, UnitsLike]("They label axes, and convert nothing.", within=LOOK)
    speed = Setting[float, Number]("Its time that is played in one second.", within=LOOK)

    def picture(self, width: Whole | None = None, **keys: Unpack[LookDef]) -> Picture:
        """Draw it as it is now, so many pixels wide. The keys change this picture alone.

        Trails and the strobe need a past, so they show in `Run.picture`.
        """
        now = self.copy()
        return Replay(now, self._identity, 0, "", now.hash).still(width, keys)

    def _repr_svg_(self) -> str:
        return self.picture().svg

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        bodies = "1 body" if self.body_count == 1 else f"{self.body_count} bodies"
        return f"<carom.World{title} of {bodies} at t = {self.time:.6g}>"


def _assignments(field: str, changes: object, prefix: Literal["", "parameters."]) -> list[object]:
    """As the command's --set takes them."""
    if isinstance(changes, Mapping):
        return [f"{prefix}{key}={encode(f'{prefix}{key}', changes[key])}" for key in changes]
    if prefix or not isinstance(changes, Iterable):
        raise Error(field, f"must be a dict, got {changes!r:.80}")
    return [changes] if isinstance(changes, str) else list(changes)
