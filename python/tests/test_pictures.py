"""Worlds and runs show themselves."""

import base64
import gzip
import json
import re
from xml.etree import ElementTree

import pytest
from pytest import approx

import carom
from support import command, refusal

SVG = "{http://www.w3.org/2000/svg}"


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(SVG + tag))


def words(picture):
    return [text.text for text in elements(picture.svg, "text")]


@pytest.fixture
def world():
    world = carom.World(title="</script><b>Rolling</b>")
    world.add_disc(position=(100, 300), velocity=(100, 0), name="ball")
    return world


def test_a_world_shows_itself_as_it_is(world):
    world.step(60)
    (disc,) = elements(world._repr_svg_(), "circle")
    assert (disc.get("cx"), disc.get("cy")) == ("200", "300")


@pytest.mark.parametrize("name", ["double-pendulum", "rope-bridge"])
def test_the_picture_of_a_run_is_the_commands(tmp_path, name):
    command("run", name, "--seconds", "1", "--out", tmp_path / "command.svg")
    carom.World.load(name).run(1).picture().save(tmp_path / "python.svg")
    assert (tmp_path / "python.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_keys_change_one_picture_alone(world):
    run = world.run(1)
    trails = {"seconds": 1, "bodies": [world["ball"]]}
    picture = run.picture(400, overlays=["names"], trails=trails)
    assert ElementTree.fromstring(picture.svg).get("width") == "400"
    assert ({"ball", world.title} <= set(words(picture)), "ball" in words(run.picture())) == (
        True,
        False,
    )
    assert len(picture.svg) > len(run.picture(400, overlays=["names"]).svg)
    assert (world.overlays, world.trails) == (carom.Overlays(), carom.Trails(0, ()))


def test_a_run_shows_itself_as_an_animation_at_its_speed(world):
    world.speed = 2
    html = world.run(4)._repr_html_()
    assert "Rolling" not in html
    film = json.loads(gzip.decompress(base64.b64decode(re.search(r'atob\("(.*?)"\)', html)[1])))
    assert film["times"] == approx([frame / 30 for frame in range(61)])
    places = [float(elements(svg, "circle")[0].get("cx")) for svg in film["frames"]]
    assert places == approx([100 + 200 * time for time in film["times"]], abs=0.001)


def test_a_long_or_crowded_run_makes_a_film_of_bounded_size(world):
    assert len(world.run(1000).animation().frames) == 601
    world.scatter(count=5000, radius=2)
    film = world.run(5, record=[]).animation()
    assert sum(len(frame.svg) for frame in film.frames) < 21e6
    assert (film.times[0], film.times[-1], len(film.frames) > 30) == (0, approx(5), True)


def test_a_run_plots_formulas_the_scenes_plots_or_its_ledger(world):
    run = world.run(1)
    plot = run.plot("ball.x", theory="100 + 100 * t", y_label="Place")
    assert {"Place", "ball.x", "theory"} <= set(words(plot))
    assert "kinetic" in words(run.plot())
    plots = [{"y": "t", "title": "First"}, {"y": "2 * t", "title": "Second"}]
    assert {"First", "Second"} <= set(words(carom.World(plots=plots).run(1).plot()))


def test_a_file_must_have_the_extension_of_what_goes_into_it(world, tmp_path):
    assert refusal(lambda: world.picture().save(tmp_path / "still.png")).field == "path"
    assert refusal(lambda: world.run(1).animation().save(tmp_path / "film.gif")).field == "path"
    assert list(tmp_path.iterdir()) == []
