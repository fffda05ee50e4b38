"""Many steps at once, and what they leave to analyse."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

import numpy as np

from carom import _native
from carom._convert import encode_keys, whole
from carom._looks import change_look
from carom._tables import Table, table_of
from carom.definitions import LookDef, PlotOptions
from carom.errors import Error, advice
from carom.pictures import Animation, Picture
from carom.quantity import Measured, Quantity, compiled
from carom.reports import Energy, Lost
from carom.thing import Thing
from carom.trace import COLUMNS, Trace, read_only
from carom.values import Array, Whole

if TYPE_CHECKING:
    from carom.world import World

TOTALS_WIDTH = 13
"""The time, the momentum, and the ten entries of the ledger."""


@dataclass(frozen=True)
class Replay:
    """What it takes to make a run again. The engine gives the same bits each time."""

    start: "World"
    identity: object
    steps: int
    until: str
    hash: str

    def play(self, world: "World", observer: _native.Observer) -> None:
        """Take a copy of the start through the run."""
        scene = world._scene
        until = compiled("until", self.until, scene) if self.until else None
        runner = _native.Runner(scene, self.steps, until, [observer])
        while runner.advance(scene):
            pass
        runner.finish(scene)
        if world.hash != self.hash:
            raise Error(
                "run", "cannot be repeated, since another thread changed its world meanwhile"
            )

    def film(self, width: Whole | None, look: LookDef, *, is_still: bool) -> Animation:
        """Draw the run, or only its first and last frames."""
        known = LookDef.__annotations__
        for key in look.keys() - known.keys():
            raise Error(key, "unknown key" + (advice(key, known) or f"; use {', '.join(known)}"))
        world = self.start.copy()
        change_look(world, look, self.identity)
        film = _native.Film(world._scene, self.steps, is_still, encode_keys({"width": width}))
        self.play(world, film)
        times, frames = zip(*film.frames, strict=True)
        return Animation([Picture(svg) for svg in frames], times)

    def still(self, width: Whole | None, look: LookDef) -> Picture:
        """Draw its end."""
        return self.film(width, look, is_still=True).frames[-1]


class Run:
    """What `World.run` gives. `run["ball"]` or `run[ball]` is the `Trace` of a body, link or joint.

    In Jupyter it shows itself as an animation. That, pictures, plots, `measure`, `events` and
    `collisions` repeat the run from a copy of its start, so they cost nothing unless asked for.

    Attributes:
        time: Of each sample. The first is the start, and the last is the end.
        momentum: Of all bodies: shape (samples, 2).
        energy: The ledger, with an array for each entry.
        measurements: The scene's, by name.
        met: Whether it ended because its condition came true.
    """

    def __init__(
        self,
        replay: Replay,
        traces: _native.Traces,
        measurements: Sequence[_native.Measurement],
        *,
        met: bool,
    ) -> None:
        self._replay = replay
        self._identity = replay.identity
        self._stride = traces.stride
        totals = read_only(np.frombuffer(traces.take_totals()).reshape(-1, TOTALS_WIDTH))
        start, kinetic, potential, added, *lost, error = totals.T[3:]
        self.time: Array = totals[:, 0]
        self.momentum: Array = totals[:, 1:3]
        self.energy: Energy[Array] = Energy(start, kinetic, potential, added, Lost(*lost), error)
        self.measurements = {m.name: Measured(m.value, m.theory, m.unit) for m in measurements}
        self.met = met

        self._by_id: dict[tuple[str, int], Trace] = {}
        self._by_name: dict[str, Trace] = {}
        for kind, taken in zip(COLUMNS, traces.take_traces(), strict=True):
            for id_, name, first, rows in taken:
                trace = Trace(kind, name, first, np.frombuffer(rows), len(totals))
                self._by_id[kind, id_] = trace
                self._by_name.setdefault(name, trace)

    def __getitem__(self, thing: str | Thing) -> Trace:
        """Give the trace of a thing, or of a name: a body's, or else a link's or a joint's."""
        if trace := self._find(thing):
            return trace
        if isinstance(thing, Thing) and thing.world._identity is not self._identity:
            raise KeyError(f"{thing!r} is of another world")
        hint = advice(thing, self._by_name) if isinstance(thing, str) else ""
        raise KeyError(f"{thing!r} was not recorded in this run{hint}")

    def __contains__(self, thing: object) -> bool:
        return self._find(thing) is not None

    def __iter__(self) -> Iterator[str]:
        """Give the names that it has traces for."""
        return iter(self._by_name)

    def _find(self, thing: object) -> Trace | None:
        if isinstance(thing, Thing) and thing.world._identity is self._identity:
            return self._by_id.get((thing._kind, thing.id))
        return self._by_name.get(thing) if isinstance(thing, str) else None

    def _of_kind(self, kind: str) -> tuple[Trace, ...]:
        return tuple(trace for trace in self._by_id.values() if trace.kind == kind)

    @property
    def bodies(self) -> tuple[Trace, ...]:
        """The traces of bodies, in order of creation, or in that of `record`."""
        return self._of_kind("body")

    @property
    def links(self) -> tuple[Trace, ...]:
        """The traces of links."""
        return self._of_kind("link")

    @property
    def joints(self) -> tuple[Trace, ...]:
        """The traces of joints."""
        return self._of_kind("joint")

    @property
    def positions(self) -> Array:
        """Of all of its `bodies`: shape (samples, bodies, 2)."""
        return self._stacked(trace.position for trace in self.bodies)

    @property
    def velocities(self) -> Array:
        """Of all of its `bodies`: shape (samples, bodies, 2)."""
        return self._stacked(trace.velocity for trace in self.bodies)

    def _stacked(self, vectors: Iterable[Array]) -> Array:
        stack = np.empty((len(self.time), len(self.bodies), 2))
        for index, each in enumerate(vectors):
            stack[:, index] = each
        return stack

    def measure(self, formula: str | Quantity) -> Array:
        """Give any quantity at each of its times, such as "rod.tension / (bob.mass * g)"."""
        world = self._replay.start.copy()
        samples = _native.Samples(self._stride, compiled("formula", formula, world._scene))
        self._replay.play(world, samples)
        return np.frombuffer(samples.take())

    @functools.cached_property
    def events(self) -> Table:
        """The command's table of events, with the columns time, type, a, b, x, y and impulse."""
        return self._table(_native.Events)

    @functools.cached_property
    def collisions(self) -> Table:
        """The command's table of impacts, with columns such as a_vx_before and b_kinetic_after."""
        return self._table(_native.Collisions)

    def _table(self, kind: type[_native.Events | _native.Collisions]) -> Table:
        world = self._replay.start.copy()
        rows = kind(world._scene)
        self._replay.play(world, rows)
        return table_of(rows.csv)

    def plot(
        self, y: str | Iterable[str] | None = None, width: Whole = 800, **keys: Unpack[PlotOptions]
    ) -> Picture:
        """Plot formulas against `x`, by default the time, with any `theory` laid over them.

        With no formula it draws the scene's own plots, or else the ledger of energy.
        """
        world = self._replay.start.copy()
        definition = {} if y is None else {"y": y}
        plots = _native.Plots(
            world._scene, whole("width", width), encode_keys({**definition, **keys})
        )
        self._replay.play(world, plots)
        return Picture(plots.svg())

    def picture(self, width: Whole | None = None, **look: Unpack[LookDef]) -> Picture:
        """Draw its end, with any trails and strobe. The keys are as in `World.picture`."""
        return self._replay.still(width, look)

    def animation(self, width: Whole | None = None, **look: Unpack[LookDef]) -> Animation:
        """Draw all of it, to be played at its `speed`. The keys are as in `World.picture`."""
        return self._replay.film(width, look, is_still=False)

    def _repr_html_(self) -> str:
        return self.animation().html

    def __repr__(self) -> str:
        span = f"from t = {self.time[0]:.6g} to {self.time[-1]:.6g}"
        return f"<carom.Run {span}, in {len(self.time)} samples>"
