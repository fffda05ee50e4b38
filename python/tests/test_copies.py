"""Copies and pickles run on bit for bit."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import carom
from support import furnished


def pickled(value):
    return pickle.loads(pickle.dumps(value))


class Experiment(carom.World):
    def __init__(self):
        super().__init__(title="Mine")
        self.ball = self.add_disc(position=(100, 100))


@pytest.mark.parametrize("duplicate", [carom.World.copy, copy.copy, copy.deepcopy, pickled])
def test_a_copy_is_independent_and_runs_on_alike(duplicate):
    world, _ = furnished()
    world.title, world.threads, world.y = "Kept", 1, "up"
    world.step(20)
    twin = duplicate(world)
    world.step(40)
    assert (twin.steps, twin.title, twin.threads, twin.y) == (20, "Kept", 1, "up")
    twin.step(40)
    assert twin.summary() == world.summary()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_handles_and_runs_go_along_with_their_world(duplicate):
    world, things = furnished()
    run = world.run(0.5)
    twin, ball, twin_run = duplicate((world, things[carom.Body], run))
    assert (ball in twin, ball in world) == (True, False)
    assert np.array_equal(twin_run[ball].y, run["ball"].y)
    assert np.array_equal(twin_run.measure("ball.y"), run["ball"].y)
    assert things[carom.Body] not in twin_run


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_a_subclass_keeps_its_own_attributes(duplicate):
    twin = duplicate(Experiment())
    assert (type(twin), twin.bodies) == (Experiment, (twin.ball,))


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_worlds_run_in_other_processes(method):
    world = carom.World(size=(4000, 4000))
    world.scatter(count=30_000, radius=3, speed=50)[7].name = "atom7"
    world.step()  # Large enough to have started the engine's threads.
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context(method)) as pool:
        run = pool.submit(carom.World.run, world, 0.05, record="atom7").result(timeout=100)
    assert np.array_equal(run["atom7"].x, world.run(0.05, record="atom7")["atom7"].x)
