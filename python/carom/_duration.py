"""How many steps a run makes. The rules are the command's, in app/experiment.cpp."""

import math
from typing import TYPE_CHECKING

from carom import _native
from carom._convert import MOST_STEPS, real, whole
from carom.errors import Error, warn

if TYPE_CHECKING:
    from carom.world import World

USUAL_SECONDS = 10
USUAL_STEPS = 600
MOST_USUAL_STEPS = 10**6
PATIENCE = 10
"""A run with a condition most likely ends sooner, so it is given this many times as long."""


def _rounded(steps: float) -> int:
    """Halves go up, as in C++."""
    return math.floor(steps) + (steps % 1 >= 0.5)


def steps_in(field: str, seconds: object, world: "World") -> int:
    """Give the whole number of steps that is nearest to a time."""
    time, rate = real(field, seconds), world.rate
    if time * rate > MOST_STEPS:
        raise Error(field, f"{time:g} at a rate of {rate:g} is too many steps")
    return _rounded(time * rate)


def count_steps(world: "World", seconds: object, steps: object, *, has_condition: bool) -> int:
    """Give the most steps of a run."""
    if steps is not None:
        if seconds is not None:
            raise Error("steps", "cannot be given with seconds")
        return whole("steps", steps)

    field, time = ("duration", world.duration) if seconds is None else ("seconds", seconds)
    if time is not None:
        count = steps_in(field, time, world)
        if count == 0 and time:
            warn(f"{field}: {time} makes no step at a rate of {world.rate:g}; raise the rate")
        return count

    count = _rounded(USUAL_SECONDS * world.rate)
    if not 1 <= count <= MOST_USUAL_STEPS:
        count = USUAL_STEPS
        warn(f"{USUAL_SECONDS} seconds do not suit a rate of {world.rate:g}; give `seconds`")
    return count * PATIENCE if has_condition else count


def holds_throughout(world: "World", condition: _native.Quantity, steps: int) -> bool:
    """Tell whether a condition holds as a world begins, and would never turn true anew.

    A ball that is thrown up from y = 0 meets "ball.y <= 0" when it is back, and one that is thrown
    level meets it at once. Only the run itself tells the two apart.
    """

    def holds(scene: _native.Scene) -> bool:
        return abs(condition.value(scene)) > 0

    if world.steps > 0 or not holds(world._scene):
        return False
    ahead = world._scene.copy()
    return all(not condition.step_until(ahead) and holds(ahead) for _ in range(steps))
