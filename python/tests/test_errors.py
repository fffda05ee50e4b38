"""Mistakes raise an error that names their field, and change nothing."""

import gc
import pickle

import numpy as np
import pytest

import carom
from support import furnished, properties_of, refusal

ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("action", "field", "reason"),
    [
        (lambda w: w.add_disc(radius=-1), "radius", "must be above 0, got -1"),
        (lambda w: w.add_disc(raduis=1), "raduis", 'did you mean "radius"'),
        (lambda w: w.add_disc(position=(1, 2, 3)), "position", "a list of 3"),
        (lambda w: w.add_disc(position=(1, np.nan)), "position[1]", "finite"),
        (lambda w: w.add_disc(mass=object()), "mass", "cannot be <object"),
        (lambda w: w.add_disc(mass=1j), "mass", "cannot be 1j"),
        (lambda w: w.add_disc(mass=10**400), "mass", "finite"),
        (lambda w: w.add_disc(position=np.array([1j, 2])), "position", "cannot be array"),
        (lambda w: w.add_disc(position=ENDLESS), "position", "Circular"),
        (lambda w: w.add_disc(position=(50, 50), name="ball"), "name", "ball"),
        (lambda w: w.add_polygon(points=[(0, 0), (1, 0), None]), "points[2]", "[x, y]"),
        (lambda w: w.add_rod("bal", (0, 0)), "from", 'did you mean "ball"'),
        (lambda w: w.add_rod(w.links[0], (0, 0)), "from_", "must be a body"),
        (lambda w: w.add_hinge(w["ball"]), "to", "the ground"),
        (lambda w: w.picture(until="t > 1"), "until", "unknown key"),
        (lambda w: w.add_joint("pin", to="ball"), "type", "hinge"),
        (lambda w: w.add_wind(), "velocity", "is missing"),
        (lambda w: setattr(w["ball"], "mass", 0), "mass", "above 0"),
        (lambda w: setattr(w["ball"], "color", "rde"), "color", 'did you mean "red"'),
        (lambda w: setattr(w["ball"], "group", 32), "group", "31"),
        (lambda w: setattr(w.joints[0], "limits", 1), "limits", "[least, most]"),
        (lambda w: setattr(w.links[0], "ends", 1), "ends", "(from_, to)"),
        (lambda w: setattr(w.forces[0], "linear", -1), "linear", "-1"),
        (lambda w: setattr(w, "gravity", 9.81), "gravity", "[x, y]"),
        (lambda w: setattr(w, "y", "left"), "y", "up"),
        (lambda w: setattr(w, "threads", -1), "threads", "0 or more"),
        (lambda w: w["ball"].apply_force((1, 0), point=3), "point", "[x, y]"),
        (lambda w: w.step(1.5), "count", "whole"),
        (lambda w: w.run(-1), "seconds", "0 or more"),
        (lambda w: w.run("long"), "seconds", "number"),
        (lambda w: w.run(1e300), "seconds", "too many steps"),
        (lambda w: w.run(1, steps=1), "steps", "seconds"),
        (lambda w: w.run(1, until="bal.y < 0"), "until", 'did you mean "ball"'),
        (lambda w: w.run(1, until=lambda: True), "until", "formula"),
        (lambda w: w.run(1, record=["bal"]), "record", 'did you mean "ball"'),
        (lambda w: w.run(1, record=w.walls), "record", "bodies, links, joints"),
        (lambda w: w.measure("ball.y +"), "formula", ""),
        (lambda w: w.picture(width=0), "width", ""),
        (lambda w: w.picture(overlays=["grd"]), "overlays.grd", 'did you mean "grid"'),
        (lambda w: w.picture(trails={"seconds": 1, "bodies": ["x"]}), "trails.bodies", "'x'"),
        (lambda w: w.remove("ball"), "thing", "handle"),
        (lambda _: carom.World(bodies=[{"radius": -1}]), "bodies[0].radius", "above 0"),
        (lambda _: carom.World.load("gas", seed=-1), "seed", "at least 0"),
        (lambda _: carom.Clock(rate=0), "rate", ""),
        (lambda _: carom.Quantity("t", None), "world", "World"),
    ],
)
def test_a_mistake_names_its_field_and_changes_nothing(action, field, reason):
    world, _ = furnished()
    before = world.save_run()
    error = refusal(lambda: action(world))
    assert (type(error), error.field, str(error)) == (
        carom.Error,
        field,
        f"{field}: {error.reason}",
    )
    assert reason in error.reason
    assert world.save_run() == before


def test_a_mistake_in_a_file_has_its_place_even_from_another_process(tmp_path):
    path = tmp_path / "bad.json5"
    path.write_text("{\n  bodies: [{radius: -1}]}")
    error = pickle.loads(pickle.dumps(refusal(lambda: carom.World.load(path))))
    assert isinstance(error, carom.SceneError)
    assert (error.line, error.column, error.field) == (2, 21, "bodies[0].radius")
    assert str(error) == f"{path}:2:21: bodies[0].radius: must be above 0, got -1"


def test_a_message_that_is_cut_within_a_character_is_still_text():
    for padding in range(3):
        error = refusal(lambda: carom.World.loads("{'" + "x" * padding + "摆" * 400 + "': 1}"))  # noqa: B023
        assert "unknown key" in str(error)


def test_an_angle_that_looks_like_degrees_is_warned_of_at_the_callers_line():
    for action in (
        lambda: carom.World().add_emitter(direction=45),
        lambda: carom.World(emitters=[{"direction": 45}]),
        lambda: carom.World.loads("{emitters: [{direction: 45}]}"),
    ):
        with pytest.warns(carom.SceneWarning, match="direction: 45 is taken as radians") as caught:
            action()
        assert caught[0].filename == __file__


@pytest.mark.parametrize("cls", list(furnished()[1]))
def test_a_removed_thing_refuses_every_use(cls):
    world, things = furnished()
    thing = things[cls]
    names = set(properties_of(cls)) - {"exists", "id", "world"}
    values = {name: getattr(thing, name) for name in names}
    world.remove(thing)
    world.scatter(count=3)  # One of them takes the place of a removed body.
    before = world.save_run()

    assert (thing.exists, thing in world, thing == cls(world, thing.id)) == (False, False, True)
    assert "removed" in repr(thing)
    refusal(thing.remove)
    for name, value in values.items():
        with pytest.raises(carom.Error):
            getattr(thing, name)
        with pytest.raises((carom.Error, AttributeError)):
            setattr(thing, name, value)
    assert world.save_run() == before


def test_a_removed_body_cannot_be_joined():
    world, things = furnished()
    ball = things[carom.Body]
    ball.remove()
    assert not things[carom.Link].exists
    assert refusal(lambda: world.add_rod("arm", ball)).field.startswith("to")
    assert refusal(lambda: world.add_weld(ball, "arm")).field == "from"


def test_a_handle_of_another_world_is_refused_though_its_id_is_known():
    world, things = furnished()
    twin, ball = world.copy(), things[carom.Body]
    assert (ball in twin, ball == twin["ball"], ball.id == twin["ball"].id) == (False, False, True)
    for action, field in [
        (lambda: twin.add_rod(ball, (0, 0)), "from_"),
        (lambda: twin.add_chain((0, 0), (ball, (1, 0))), "to"),
        (lambda: twin.add_hinge(to=ball), "to"),
        (lambda: setattr(twin.links[0], "ends", (ball, (0, 0))), "from_"),
        (lambda: twin.remove(ball), "thing"),
        (lambda: twin.run(1, record=[ball]), "record"),
        (lambda: twin.picture(trails={"seconds": 1, "bodies": [ball]}), "trails.bodies"),
    ]:
        error = refusal(action)
        assert (error.field, "another world" in error.reason) == (field, True)
    with pytest.raises(KeyError, match="another world"):
        twin.run(0)[ball]


def test_a_handle_keeps_its_world_alive():
    ball = carom.World().add_disc(position=(30, 40))
    gc.collect()
    assert ball.position == (30, 40)


def test_an_id_that_was_never_given_out_is_refused():
    world, _ = furnished()
    for id_ in (0, 10**6, 2**53, 2**64 - 1):
        with pytest.raises(carom.Error):
            carom.Body(world, id_).position = (1, 1)


def test_a_missing_name_suggests_another():
    world, _ = furnished()
    with pytest.raises(KeyError, match='did you mean "ball"'):
        world["bal"]
    with pytest.raises(KeyError, match="find_joint"):
        world["hinge"]
    with pytest.raises(KeyError, match='did you mean "spring"'):
        world.run(0)["sprng"]
