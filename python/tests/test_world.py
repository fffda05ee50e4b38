"""Things reach the engine as they were meant, and read back as they are."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import carom


@pytest.fixture
def world():
    return carom.World()


@pytest.mark.parametrize(
    "point",
    [
        (30, 40.0),
        [30, 40],
        np.array([30, 40]),
        np.array([30, 40], dtype=np.float32),
        np.array([30, 40], dtype=np.longdouble),
        np.array([[30.0, 0], [40, 0]])[:, 0],
        (np.int8(30), np.array(40.0)),
        (Fraction(60, 2), "80 / 2"),
        {"x": 30, "y": 40},
        range(30, 50, 10),
        carom.Vec2(30, 40),
    ],
)
def test_a_point_may_be_anything_that_has_two_numbers(world, point):
    body = world.add_disc(position=point)
    body.velocity = point
    assert body.position == body.velocity == (30, 40)
    assert type(body.x) is float


def test_other_values_may_come_from_numpy(world):
    corners = np.array([[0, 0], [60, 0], [0, 30]])
    wedge = world.add_polygon(
        position=(100, 100), points=corners, name=np.str_("wedge"), fixed=np.True_, ignores={1, 4}
    )
    assert (wedge.name, wedge.fixed, wedge.ignores) == ("wedge", True, {1, 4})
    assert wedge.center == approx((120, 110))
    assert sorted(wedge.corners.tolist()) == sorted((corners + 100).tolist())
    assert len(world.scatter(count=np.int64(3), radius=np.array([2, 3]))) == 3


def test_numbers_keep_every_bit(world):
    body = world.add_disc(position=(100, 100))
    for spin in (0.1 + 0.2, -0.0, 1e22, 5e-324, 123456789012345678.0):
        body.spin = spin
        assert body.spin.hex() == spin.hex()


def test_vectors_add_as_vectors(world):
    body = world.add_disc(position=(100, 100), velocity=(3, 4))
    body.position += (10, 0)
    body.position -= np.array([0, 20])
    body.velocity *= 2
    body.x += 1
    body.vy = -body.vy
    assert (body.position, body.velocity, body.speed) == ((111, 80), (6, -8), 10)
    assert (1, 1) - 2 * body.velocity / 4 == (-2, 5)
    with pytest.raises(AttributeError):
        body.position.x = 0


def test_a_slip_in_a_name_is_not_kept_silently(world):
    with pytest.raises(AttributeError):
        world.add_disc(position=(100, 100)).velocty = (1, 0)
    with pytest.raises(AttributeError):
        world.gravty = (0, 1)


def test_none_gives_a_surface_the_worlds_value(world):
    body = world.add_disc(position=(100, 100), friction=0.7)
    world.friction = 0.2
    assert body.friction == 0.7
    body.friction = None
    assert body.friction == 0.2


def test_pushes_follow_newtons_law(world):
    body = world.add_disc(position=(400, 300), mass=2, inertia=5)
    body.apply_impulse((4, 0), point=(400, 299))
    assert (body.velocity, body.spin) == ((2, 0), approx(4 / 5))
    body.apply_angular_impulse(1)
    body.apply_force((0, 120))
    body.apply_torque(300)
    world.step(2)
    assert (body.velocity, body.spin) == (approx((2, 1)), approx(2))


def test_the_ends_of_a_link_take_every_form(world):
    bob = world.add_disc(position=(100, 100), name="bob")
    other = world.add_disc(position=(200, 100))
    for end, expected in [
        (other, (other, (0, 0))),
        ((other, (1, 2)), (other, (1, 2))),
        ({"body": other, "at": np.array([1, 2])}, (other, (1, 2))),
        ("bob", (bob, (0, 0))),
        (("bob", (1, 2)), (bob, (1, 2))),
        (np.array([5, 6]), (None, (5, 6))),
        (("2 + 3", 6), (None, (5, 6))),
    ]:
        anchor = world.add_disc(position=(300, 300), collides=False)
        link = world.add_rod(end, anchor)
        assert link.ends == (expected, (anchor, (0, 0)))
        link.ends = link.ends[::-1]
        assert link.ends == ((anchor, (0, 0)), expected)
        assert anchor.links == (link,)


def test_a_motor_turns_a_hinge_to_its_limit(world):
    arm = world.add_box(position=(450, 300), size=(100, 10))
    hinge = world.add_hinge(to=arm, at=(400, 300), motor={"speed": 2}, restitution=0)
    world.step(30)
    assert (hinge.angle, hinge.motor) == (approx(1, rel=0.02), carom.Motor(speed=2))
    hinge.motor = carom.Motor(speed=2, torque=1e7)
    hinge.limits = (-1, 1.5)
    world.step(60)
    assert (hinge.angle, hinge.limits.high) == (approx(1.5, rel=0.01), 1.5)
    assert (hinge.ends.from_.body, hinge.ends.to.body, arm.joints) == (None, arm, (hinge,))


def test_each_type_of_joint_is_made(world):
    a, b = world.add_row(
        first={"position": (100, 100), "name": "b"}, count=2, step={"position": (50, 0)}
    )
    joints = [world.add_slider(a, b), world.add_weld("b0", b), world.add_wheel(a, "b1")]
    joints += [world.add_gear(a, b, ratio=2), world.add_joint("hinge", a, b)]
    assert [joint.type for joint in joints] == ["slider", "weld", "wheel", "gear", "hinge"]
    assert {(joint.ends.from_.body, joint.ends.to.body) for joint in joints} == {(a, b)}
    assert world.read_joint_axes().tolist() == [list(joint.axis) for joint in joints]
    assert np.array_equal(world.read_joint_segments(), [joint.segment for joint in joints])


def test_builders_give_their_parts(world):
    cloth = world.add_cloth(position=(50, 50), columns=3, rows=2, pinned=["top_left", (2, 0)])
    assert ([body.fixed for body in cloth.bodies], len(cloth.links)) == ([1, 0, 1, 0, 0, 0], 7)
    chain = world.add_chain(cloth.bodies[5], (300, 70), count=4)
    assert chain.links[0].ends.from_.body == cloth.bodies[5]
    blob = world.add_blob(position=(500, 300), count=12)
    assert world.bodies == cloth.bodies + chain.bodies + blob.bodies


def test_bulk_reads_agree_with_the_handles(world):
    bodies = world.scatter(count=5, radius=(5, 20), speed=50, spin=(1, 2))
    bodies[1].color = "red"
    links = [world.add_spring(*bodies[:2], stiffness=9), world.add_rope(*bodies[2:4], thickness=2)]
    before = world.read_positions()
    world.step()
    for things, reads in [
        (bodies, {"position": "positions", "center": "centers", "velocity": "velocities"}),
        (bodies, {"angle": "angles", "spin": "spins", "radius": "radii", "mass": "masses"}),
        (bodies, {"color": "colors", "radius": "drawn_radii"}),
        (links, {"segment": "link_segments", "tension": "link_tensions", "type": "link_types"}),
        (links, {"rest_length": "link_rest_lengths", "thickness": "link_thicknesses"}),
        (links, {"color": "link_colors"}),
    ]:
        for name, plural in reads.items():
            expected = [getattr(thing, name) for thing in things]
            assert np.array_equal(getattr(world, f"read_{plural}")(), expected), name
    assert world.read_positions(blend=0) == approx(before)
    assert world.read_drawn_colors(["blue"])[:2].tolist() == [[0, 0, 255, 255], [255, 0, 0, 255]]
    assert carom.World().read_positions().shape == (0, 2)


def test_queries_find_things(world):
    box = world.add_box(position=(100, 100), size=(20, 20), group=3)
    wall = world.add_wall(points=[(200, 0), (200, 300)])
    rod = world.add_rod(box, (100, 200))
    assert [target.body for target in world.query_point((105, 105))] == [box]
    assert [target.wall for target in world.query_box((190, 0, 20, 20))] == [wall]
    assert [target.kind for target in world.query_shape(position=(150, 100), radius=60)] == [
        "body",
        "wall",
    ]
    assert (
        world.query_links((102, 150), reach=3) == world.query_links((0, 150), (150, 150)) == (rod,)
    )
    assert world.cast_ray((10, 100), (300, 100)).distance == approx(80)
    assert world.cast_ray((10, 100), (300, 100), ignores=[3]).target.wall == wall
    assert world.cast_ray((10, 10), (20, 10)) is None


def test_a_step_reports_its_impacts_breaks_and_events():
    world = carom.World(events=True, gravity=(0, 100))
    ball = world.add_disc(position=(785, 100), velocity=(600, 0), mass=1)
    bob = world.add_disc(position=(100, 200), mass=1)
    rope = world.add_rod((100, 100), bob, strength=50)
    world.step()
    (impact,) = world.impacts
    assert (impact.a.body, impact.b.kind, impact.time) == (ball, "bounds", approx(5 / 600))
    assert (impact.normal, impact.impulse) == ((-1, 0), approx(1200))
    (snap,) = world.breaks
    assert (snap.link, snap.joint, snap.to.body, rope.exists) == (rope, None, bob, False)
    assert [(event.type, event.b is None) for event in world.events] == [
        ("impact", False),
        ("break", True),
    ]


def test_a_resting_body_has_a_contact_and_a_sensor_an_overlap():
    world = carom.World(gravity=(0, 100), restitution=0)
    ball = world.add_disc(position=(100, 590), mass=2)
    sensor = world.add_box(position=(100, 570), size=(50, 50), fixed=True, sensor=True)
    world.step(10)
    (contact,) = ball.contacts
    assert (contact.normal, contact.force, sensor.overlaps) == ((0, -1), approx(200), (ball,))
    assert len(sensor.outlines[0].points) == 4


def test_a_grabbed_body_follows_its_pointer(world):
    ball = world.add_disc(position=(100, 100))
    ball.grab(ball.position)
    ball.pointer = (200, 150)
    world.step(120)
    assert (world.grabbed, ball.position) == ((ball,), approx((200, 150), abs=0.01))
    ball.release()
    assert ball.pointer is None


def test_a_force_and_an_emitter_change_by_their_keys(world):
    ball = world.add_disc(position=(100, 100), velocity=(10, 0))
    drag = world.add_drag(linear=5, region=(0, 0, 300, 300))
    drag.linear = 1
    emitter = world.add_emitter(position=(600, 300), rate=0)
    emitter.set(rate=10, radius=2, speed=(5, 6), count=3)
    world.step(60)
    assert ball.vx == approx(10 / math.e, rel=1e-3)
    assert (world.forces, drag.region.width) == ((drag,), 300)
    assert type(world.forces[0]) is carom.Drag
    assert (emitter.emitted, emitter.speed, emitter.definition["radius"]) == (3, (5, 6), 2)


def test_a_clock_turns_time_into_steps():
    clock = carom.Clock(rate=10, catch_up=1)
    assert (clock.advance(0.25), clock.blend) == (2, approx(0.5))
    assert (clock.advance(np.float32(3)), clock.dropped) == (10, 2)


def test_quantities_and_measurements_follow_a_world():
    world = carom.World(gravity=(0, 10), units="SI", parameters={"g": 10})
    world.add_disc(position=(100, 100), name="ball")
    fall, is_fast = carom.Quantity("ball.y - 100", world), carom.Quantity("ball.vy > g", world)
    mean = carom.Measurement("ball.vy", world, statistic="mean", theory="g * t / 2")
    mean.observe(world)
    assert not is_fast.holds(world)
    for _ in range(120):
        world.step()
        mean.observe(world)
    assert (fall(world), fall.unit, is_fast.holds(world)) == (approx(20), "m", True)
    assert (mean.value, mean.theory, mean.unit) == (approx(10), approx(10), "m/s")
    world["ball"].remove()
    assert math.isnan(fall(world))
    assert not is_fast.holds(world)


def test_the_forces_on_a_sliding_block_are_those_of_the_textbook():
    world = carom.World(gravity=(0, 100), friction=0.25, restitution=0)
    block = world.add_box(
        name="block", position=(100, 590), size=(60, 20), mass=2, velocity=(90, 0)
    )
    world.step(10)
    totals = {}
    for arrow in block.forces:
        totals[arrow.type] = arrow.force + totals.get(arrow.type, (0, 0))
    expected = {"weight": (0, 200), "normal": (0, -200), "friction": (-50, 0)}
    assert totals == {kind: approx(force, abs=0.01) for kind, force in expected.items()}
    assert world.read_forces([block]) == (block.forces,)


def test_a_charge_circles_in_a_magnetic_field_and_drifts_in_an_electric_one():
    world = carom.World(bounds="open", rate=1000)
    ion = world.add_disc(mass=1, velocity=(1, 0))
    ion.charge = 2
    world.add_magnetic(field=1).field = math.pi
    assert world.run(1)[ion].y.min() == approx(-1 / math.pi, rel=1e-4)
    assert ion.position == approx((0, 0), abs=1e-4)
    world.add_electric(field=(0, math.pi))
    world.step(1000)
    assert ion.position == approx((1, 0), abs=1e-4)


def test_a_formula_takes_the_scenes_parameters_or_its_own():
    world = carom.World(bounds="open", rate=1000, parameters={"k": math.pi**2})
    bob = world.add_disc(position=(1, 0), mass=1)
    well = world.add_formula(potential="k * x^2 / 2")
    world.step(1000)
    assert (bob.x, well.parameters) == (approx(-1, abs=1e-4), {"k": math.pi**2})
    well.set(potential=None, force=("k", 0), parameters={"k": 2})
    world.step(1000)
    assert (bob.vx, well.force, well.potential) == (approx(2, abs=1e-3), ("k", "0"), None)


def test_pairs_have_the_potentials_of_coulomb_and_of_lennard_and_jones():
    world = carom.World(bounds="open")
    world.add_row(first={"radius": 0.1, "charge": 3}, count=2, step={"position": (2, 0)})
    coulomb = world.add_coulomb(constant=4)
    assert world.energy.potential == approx(4 * 9 / 2)
    coulomb.remove()
    world.add_lennard_jones(epsilon=5, sigma=2 / 2 ** (1 / 6), cutoff=100)
    assert world.energy.potential == approx(-5)
