"""How `World.run` makes a run."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from carom import _native
from carom._convert import encode_keys
from carom._duration import count_steps, holds_throughout, steps_in
from carom.errors import Error, advice, warn
from carom.quantity import compiled
from carom.run import Replay, Run
from carom.thing import Thing
from carom.trace import COLUMNS

if TYPE_CHECKING:
    from carom.world import World

MOST_BYTES = 2**29
"""Of one run's samples. Beyond this they are thinned, so that no run fails for being long."""


def _recorded(world: "World", thing: object) -> Thing:
    if isinstance(thing, str):
        if found := world.find_body(thing) or world.find_link(thing) or world.find_joint(thing):
            return found
        names = (
            each.name for things in (world.bodies, world.links, world.joints) for each in things
        )
        raise Error("record", f'no body, link or joint is called "{thing}"{advice(thing, names)}')
    if not isinstance(thing, Thing) or thing._kind not in COLUMNS:
        raise Error("record", f"takes bodies, links, joints and their names, got {thing!r:.80}")
    thing._id_in(world, "record")
    if not thing.exists:
        raise Error("record", f"has a {thing._kind} that was removed")
    return thing


def _trace_defs(world: "World", record: object) -> list[_native.TraceDef]:
    if record is None:
        return [_native.TraceDef(columns, None) for columns in COLUMNS.values()]
    given = record if isinstance(record, Iterable) and not isinstance(record, str) else [record]
    things = dict.fromkeys(_recorded(world, thing) for thing in given)
    return [
        _native.TraceDef(columns, [thing.id for thing in things if thing._kind == kind])
        for kind, columns in COLUMNS.items()
    ]


def record_run(
    world: "World", seconds: object, steps: object, until: object, every: object, record: object
) -> Run:
    """Make the steps. However that ends, `world.last_run` holds what there was of it."""
    scene = world._scene
    condition = None if isinstance(until, str) and not until else compiled("until", until, scene)
    formula = condition.formula if condition else ""
    count = count_steps(world, seconds, steps, has_condition=condition is not None)
    stride = 1 if every is None else max(1, steps_in("every", every, world))
    of_bodies, of_links, of_joints = _trace_defs(world, record)
    traces = _native.Traces(stride, MOST_BYTES, of_bodies, of_links, of_joints)
    measurements = [_native.Measurement(scene, encode_keys(each)) for each in world.measurements]
    known = {warning.message for warning in world.warnings}
    was_true = condition is not None and holds_throughout(world, condition, count)

    start = world.copy()
    runner = _native.Runner(scene, 0 if was_true else count, condition, [traces, *measurements])
    try:
        while runner.advance(scene):
            pass
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(
            f"The world is at t = {world.time:.6g}; its last_run has the run so far."
        )
        raise
    finally:
        runner.finish(scene)
        replay = Replay(start, world._identity, runner.steps_made, formula, world.hash)
        run = world._last_run = Run(replay, traces, measurements, met=was_true or runner.met)
        world._findings = (replay.hash, _findings(run, formula, measurements))

    if was_true:
        warn(f'"{formula}" was true from the start')
    elif formula and not run.met and seconds is None and steps is None:
        warn(f'"{formula}" had not turned true by t = {world.time:.6g}; give more `seconds`')
    if traces.stride > stride:
        warn(
            f"to stay within {MOST_BYTES >> 20} MB, the run kept one step in {traces.stride};"
            " name what you need in `record`, or choose `every`"
        )
    for warning in world.warnings:
        if warning.message not in known:
            warn(f"{warning.message} (from t = {warning.time:.6g})")
    return run


def _findings(run: Run, until: str, measurements: list[_native.Measurement]) -> str:
    """Give the keys that the command adds to the summary after a run, as JSON."""

    def finite(number: float | None) -> float | None:
        return number if number is not None and math.isfinite(number) else None

    findings: dict[str, object] = {}
    if until:
        findings["until"] = {"condition": until, "met": run.met, "time": run.time[-1]}
    if measurements:
        findings["measurements"] = [
            {"name": m.name, "value": finite(m.value), "theory": finite(m.theory), "unit": m.unit}
            for m in measurements
        ]
    return encode_keys(findings)
