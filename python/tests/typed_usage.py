"""For mypy, not to be run. It reports an `ignore` that has no mistake to hide."""

from pathlib import Path
from typing import assert_type

import numpy as np

import carom
from carom.values import Array

world = carom.World(gravity=(0, 980), restitution=0.8, y="up")
ball = world.add_disc(position=np.array([100, 100]), radius=np.float32(20), angle="30 deg")
rod = world.add_rod((0, 0), (ball, [1, 0]), length=5)
hinge = world.add_hinge(to=ball, motor={"speed": 1})
ball.position += (1, 0)
ball.velocity = [3, 4]
ball.friction = None
run = carom.World.load(Path("scene.json5"), parameters={"v": 30}).run(seconds=np.float64(5))

assert_type(ball.position, carom.Vec2)
assert_type(ball.friction, float)
assert_type(ball.links, tuple[carom.Link, ...])
assert_type(rod.ends.to.body, carom.Body | None)
assert_type(hinge.motor, carom.Motor | None)
assert_type(world.add_drag(linear=1).linear, float)
assert_type(world.energy.lost.friction, float)
assert_type(run.energy.lost.friction, Array)
assert_type(run["ball"].x, Array)

world.add_disc(raduis=1)  # type: ignore[call-arg]
world.add_disc(position=1)  # type: ignore[arg-type]
carom.World(bounds="round")  # type: ignore[arg-type]
ball.mass = None  # type: ignore[assignment]
ball.center = (0, 0)  # type: ignore[assignment]
ball.velocty = (0, 0)  # type: ignore[attr-defined]
