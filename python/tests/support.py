"""What the tests share. They run against an installed package, and read the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import carom

ROOT = Path(__file__).resolve().parents[2]


def command(*flags):
    program = os.environ.get("CAROM_COMMAND", ROOT / "build/carom")
    return subprocess.check_output([program, *flags], text=True, timeout=120)


def summary_by_command(*flags):
    return json.loads(command("run", *flags, "--json"))


def in_new_process(code):
    """For what could end or hang the interpreter."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(action):
    with pytest.raises(carom.Error) as caught:
        action()
    return caught.value


def furnished():
    """A world with something of each kind, and those by their classes."""
    world = carom.World(gravity=(0, 100))
    body = world.add_disc(position=(100, 100), name="ball")
    arm = world.add_box(position=(300, 100), size=(80, 10), name="arm")
    things = [
        body,
        world.add_spring(body, (100, 20), frequency=1, name="spring"),
        world.add_hinge(to=arm, at=(260, 100), name="hinge"),
        world.add_wall(points=[(0, 500), (800, 550)]),
        world.add_emitter(position=(600, 100), rate=1, speed=50),
        world.add_drag(linear=0.1),
        world.add_fluid(linear=0.1),
        world.add_wind(velocity=(5, 0)),
        world.add_attractor(strength=10),
        world.add_gravitation(constant=0.01),
        world.add_electric(field=(1, 0)),
        world.add_magnetic(field=1),
        world.add_coulomb(),
        world.add_lennard_jones(groups=[1]),
        world.add_formula(potential="k * x", parameters={"k": 2}),
    ]
    return world, {type(thing): thing for thing in things}


def properties_of(cls):
    return [
        name
        for name in dir(cls)
        if not name.startswith("_") and hasattr(getattr(cls, name), "__set__")
    ]
