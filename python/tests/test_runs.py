"""What a run records, against closed forms and against the world itself."""

import numpy as np
import pytest
from pytest import approx

import carom
from carom import _recording
from support import furnished, refusal


def thrown(**keys):
    world = carom.World(gravity=(0, -10), y="up", bounds="open", **keys)
    world.add_disc(name="ball", velocity=(3, 20), spin=2, radius=0.5, mass=2)
    return world


def test_a_thrown_ball_follows_its_parabola():
    run = thrown().run(seconds=2)
    t, ball = run.time, run["ball"]
    assert t == approx(np.arange(121) / 60)
    assert ball.position == approx(np.column_stack([3 * t, 20 * t - 5 * t**2]))
    assert ball.momentum == approx(np.column_stack([6 + 0 * t, 40 - 20 * t]))
    assert (ball.angle, ball.speed) == (approx(2 * t), approx(np.hypot(3, 20 - 10 * t)))
    assert ball.kinetic == approx(ball.speed**2 + 0.5)
    assert (run.momentum, run.energy.kinetic) == (approx(ball.momentum), approx(ball.kinetic))
    assert run.energy.potential == approx(20 * ball.y, abs=1e-9)


def test_a_run_ends_as_the_world_stands():
    world, things = furnished()
    world.restitution = world.friction = 0.5
    things[carom.Link].damping_ratio = 0.1
    run = world.run(5)
    spring, hinge = things[carom.Link], things[carom.Joint]
    assert (run[spring].tension[-1], run["spring"].length[-1]) == (
        spring.tension,
        spring.present_length,
    )
    assert (run[hinge].angle[-1], tuple(run["hinge"].force[-1])) == (hinge.angle, hinge.force)
    assert np.array_equal(run.positions[-1], world.read_positions())
    assert np.array_equal(run.velocities[-1], world.read_velocities())
    for recorded, now in [(run.energy, world.energy), (run.energy.lost, world.energy.lost)]:
        for name, value in vars(now).items():
            assert name == "lost" or getattr(recorded, name)[-1] == value, name
    with pytest.raises(AttributeError, match="has no tension"):
        _ = run["ball"].tension


def test_recording_changes_nothing():
    recorded, stepped = carom.World.load("trebuchet"), carom.World.load("trebuchet")
    recorded.run(steps=50)
    stepped.step(50)
    assert recorded.hash == stepped.hash


def test_a_second_run_goes_on_from_the_first():
    world = thrown()
    first, second = world.run(1), world.run(1)
    assert (first.time[-1], second.time[0], second.time[-1]) == (1, 1, 2)
    assert world.last_run is second


def test_samples_may_be_sparse_and_the_end_is_always_one():
    run = thrown().run(1, every=0.4)
    assert run.time == approx([0, 0.4, 0.8, 1])
    assert run.measure("ball.x") == approx(3 * run.time)


def test_only_what_is_asked_for_is_recorded():
    world, things = furnished()
    run = world.run(0.1, record=["arm", things[carom.Link], "arm"])
    assert (list(run), "ball" in run, things[carom.Link] in run) == (["arm", "spring"], False, True)
    assert len(run["arm"].x) == len(run.time)
    assert list(world.run(0.1, record="hinge")) == ["hinge"]


def sprayed():
    world = carom.World(bounds="open")
    world.add_emitter(rate=2, lifetime=0.75, speed=10, spread=0, name="drop", collides=False)
    return world


def check_drops(run):
    assert len(run.bodies) >= 6
    for number, drop in enumerate(run.bodies):
        age = run.time - number / 2
        alive, absent = (age > 0.02) & (age < 0.73), (age < -0.02) | (age > 0.79)
        assert drop.name == f"drop{number}"
        assert drop.x[alive] == approx(10 * age[alive])
        assert np.isnan(drop.x[absent]).all()


def test_a_body_is_nan_before_its_birth_and_after_its_death():
    check_drops(sprayed().run(3))


@pytest.mark.parametrize("steps", [180, 187])
def test_a_run_that_outgrows_its_memory_is_thinned_and_says_so(monkeypatch, steps):
    monkeypatch.setattr(_recording, "MOST_BYTES", 10_000)
    with pytest.warns(carom.SceneWarning, match="one step in 4"):
        run = sprayed().run(steps=steps)
    assert run.time * 60 == approx([*range(0, steps, 4), steps])
    assert np.array_equal(run.measure("t"), run.time)
    check_drops(run)


def test_any_quantity_can_be_measured_afterwards():
    world = thrown(parameters={"g": 10})
    run = world.run(1)
    world["ball"].remove()
    assert run.measure("ball.vy + g * t") == approx(np.full(61, 20))
    assert refusal(lambda: run.measure("bal.y")).field == "formula"


def test_a_force_that_waits_for_the_first_step_is_repeated_too():
    world = thrown()
    world["ball"].apply_force((120, 0))
    run = world.run(1)
    assert run.measure("ball.vx")[-1] == run["ball"].vx[-1] == approx(4)


def test_the_scene_gives_the_duration_and_the_measurements():
    peak = {"name": "peak", "value": "ball.y", "statistic": "max", "theory": "20^2 / 20"}
    ball = {"name": "ball", "velocity": (0, 20)}
    world = carom.World(
        gravity=(0, -10), bounds="open", units="SI", duration=3, bodies=[ball], measurements=[peak]
    )
    run = world.run()
    assert (run.time[-1], run.measurements) == (3, {"peak": (approx(20), 20, "m")})


def test_what_the_engine_gives_up_is_warned_of_once():
    world = carom.World()
    ball = world.add_disc(position=(400, 300))
    world.add_rod((100, 300), ball, length=50)
    world.add_rod((700, 300), ball, length=50)
    with pytest.warns(carom.SceneWarning) as caught:
        world.run(2)
    assert world.warnings[0].message in str(caught[0].message)
    world.run(1)


def test_a_run_stops_at_the_true_moment_of_its_condition():
    world = thrown()
    run = world.run(until="ball.y < -1")
    landing = (20 + np.sqrt(420)) / 10
    assert (run.met, run.time[-1], run["ball"].y[-1]) == (True, approx(landing), approx(-1))
    assert run.measure("ball.y")[-1] == world["ball"].y

    stepped = thrown()
    while not stepped.step_until(carom.Quantity("ball.y < -1", stepped)):
        pass
    assert stepped.hash == world.hash


def test_a_condition_that_does_not_come_is_told_of_unless_a_time_was_given():
    assert not thrown().run(1, until="ball.y < -1").met
    with pytest.warns(carom.SceneWarning, match="had not turned true by t = 100"):
        thrown().run(until="ball.y > 1000")


def test_a_time_that_makes_no_step_is_told_of():
    with pytest.warns(carom.SceneWarning, match="makes no step"):
        thrown().run(0.001)


def test_a_run_lists_its_collisions_and_events():
    world = carom.World(bounds="open", units="SI", restitution=0.5)
    world.add_disc(name="+q, 左", position=(0, 0), velocity=(3, 0), radius=1, mass=2)
    world.add_disc(name="still", position=(5, 0), radius=1, mass=1)
    world.add_wall(points=[(10, -1), (10, 1)])
    run = world.run(2.5)
    carts, wall = run.collisions
    sides = {carts.a: "a", carts.b: "b"}
    assert (carts.time, carts.impulse) == (approx(1), approx(3))
    assert carts[sides["+q, 左"] + "_vx_after"] == approx(1.5)
    assert carts[sides["still"] + "_kinetic_after"] == approx(4.5)
    assert (wall.a, wall.a_vx_after, np.isnan(wall.b_mass)) == ("still", approx(-1.5), True)
    assert list(run.events.type) == ["impact", "impact"]
    assert np.array_equal(run.events.time, run.collisions.time)
    assert len(thrown().run(1).collisions.a_vx_before) == 0
