"""Threads, and Ctrl-C."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import carom
from support import in_new_process, refusal

FOR_EVER = 1e9


def interrupt_once_it_runs(world, first=lambda: None):
    """From another thread, which could not look at the world if a run kept it or the GIL."""

    def watch():
        while world.steps < 10:
            pass
        first()
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    threading.Thread(target=watch).start()


def test_ctrl_c_stops_a_run_and_loses_nothing():
    world = carom.World.load("billiards")
    fresh = world.copy()
    interrupt_once_it_runs(world)
    with pytest.raises(KeyboardInterrupt) as caught:
        world.run(FOR_EVER, every=7 / world.rate)
    assert "last_run" in caught.value.__notes__[0]

    cut, whole = world.last_run, fresh.run(steps=world.steps, every=7 / world.rate)
    assert np.array_equal(cut.time, whole.time)
    assert np.array_equal(cut.positions, whole.positions)
    assert cut.measure("t")[-1] == world.time
    world.step()
    fresh.step()
    assert world.hash == fresh.hash


def test_ctrl_c_stops_many_steps():
    world = carom.World.load("billiards")
    interrupt_once_it_runs(world)
    with pytest.raises(KeyboardInterrupt):
        world.step(FOR_EVER)
    assert world.steps >= 10


def test_separate_worlds_give_the_same_bits_side_by_side():
    def hash_of(seed):
        world = carom.World.load("gas", seed=seed)
        world.run(0.5)
        return world.hash

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hash_of, range(4))) == [hash_of(seed) for seed in range(4)]


def test_threads_take_turns_with_one_world():
    world = carom.World(gravity=(0, 100), restitution=0.5)
    world.scatter(count=100, radius=5)

    def churn(_):
        for _ in range(30):
            body = world.add_disc(position=(400, 300), radius=2)
            world.step()
            world.run(steps=2)
            assert 100 < len(world.read_positions()) <= 104
            world.copy().picture()
            body.remove()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(churn, range(4)))
    assert (world.steps, world.body_count) == (360, 100)


def test_a_run_that_another_thread_disturbed_is_not_repeated_wrongly():
    world = carom.World.load("billiards")
    interrupt_once_it_runs(world, first=world.bodies[0].remove)
    with pytest.raises(KeyboardInterrupt):
        world.run(FOR_EVER)
    assert "another thread" in refusal(world.last_run.picture).reason


@pytest.mark.parametrize("work", ["world.run, args=[1e9]", "world.step, args=[10**9]"])
def test_python_exits_cleanly_while_a_daemon_thread_steps(work):
    in_new_process(f"""
import threading, time, carom
world = carom.World.load("billiards")
threading.Thread(target={work}, daemon=True).start()
while world.steps < 10:
    pass

class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)  # The thread asks for the GIL while the interpreter is being taken down.

time.lingering = Lingering()
""")
