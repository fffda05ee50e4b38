"""The package gives what the command does."""

import json
from contextlib import nullcontext

import numpy as np
import pytest

import carom
from support import ROOT, command, refusal, summary_by_command


def test_it_ships_every_scene():
    assert carom.scenes() == sorted(path.stem for path in (ROOT / "scenes").rglob("*.json5"))


@pytest.mark.parametrize("name", carom.scenes())
def test_a_scene_gives_the_commands_summary(name):
    world = carom.World.load(name)
    seconds = 60 / world.rate
    world.run(seconds, record=[])
    assert world.steps > 0
    assert world.summary() == summary_by_command(name, "--seconds", repr(seconds))


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ([], None),
        (["rate=0.25"], None),  # 2.5 steps.
        (["duration=1.7"], None),
        (["until=ball.y<=0"], None),  # It holds at the start, and again on landing.
        (["until=ball.y>1000"], "had not turned true"),
        (["until=ball.x>=0"], "true from the start"),
        (["rate=1e9"], "do not suit"),
        (["rate=1e-3"], "do not suit"),
    ],
)
def test_a_run_is_as_long_as_the_commands_by_default(tmp_path, changes, warning):
    path = tmp_path / "throw.json5"
    path.write_text(
        "{bounds: 'open', gravity: [0, -9], bodies: [{name: 'ball', velocity: [1, 5]}]}"
    )
    world = carom.World.load(path, overrides=changes)
    with pytest.warns(carom.SceneWarning, match=warning) if warning else nullcontext():
        world.run()
    assert world.summary() == summary_by_command(path, *(f"--set={each}" for each in changes))


def test_a_lesson_takes_parameters_as_the_command_does():
    world = carom.World.load("projectile", parameters={"v": 30})
    reach = world.run().measurements["range"]
    assert reach.value == pytest.approx(900 * np.sin(2 * world.parameters["theta"]) / 9.81)
    assert (
        world.summary()
        == world.copy().summary()
        == summary_by_command("projectile", "--set=parameters.v=30")
    )
    world.step()
    assert "measurements" not in world.summary()


def test_the_seed_and_overrides_are_the_commands():
    flags = ["--seed", "7", "--set", "restitution=0.5", "--set", "gravity=[0,50]"]
    expected = summary_by_command("billiards", "--seconds", "1", *flags)
    for overrides in (
        {"restitution": np.float32(0.5), "gravity": np.array([0, 50])},
        ["restitution=0.5", "gravity=[0,50]"],
    ):
        world = carom.World.load("billiards", seed=np.int64(7), overrides=overrides)
        world.run(1)
        assert world.summary() == expected


def test_a_world_that_is_built_by_calls_runs_as_its_scene_does(tmp_path):
    ball = {"position": (100, 100), "radius": 20, "name": "ball", "velocity": (0.1, -0.0)}
    scene = {"gravity": (0, 980), "restitution": 0.8, "bodies": [ball]}
    (tmp_path / "drop.json").write_text(json.dumps(scene))
    world = carom.World(gravity=(0, 980), restitution=0.8)
    world.add_disc(**ball)
    world.run(seconds=5)
    assert world.summary() == summary_by_command(tmp_path / "drop.json", "--seconds", "5")


def test_a_saved_run_goes_to_the_command_and_back(tmp_path):
    world = carom.World.load("ragdoll")
    world.step(30)
    world.save(tmp_path / "first.json")
    command("run", tmp_path / "first.json", "--seconds", "0.5", "--out", tmp_path / "second.json")
    world.run(0.5)
    assert carom.World.load(tmp_path / "second.json").summary() == world.summary()


def test_a_file_comes_before_a_built_in_scene(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gas").mkdir()
    assert carom.World.load("gas").body_count > 0
    (tmp_path / "gas.json5").write_text("{title: 'Mine'}")
    assert carom.World.load("gas").title == "Mine"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_as_windows_does(tmp_path, encoding):
    path = tmp_path / "摆 1.json5"
    path.write_bytes("// 单摆\r\n{title: '单摆'}\r\n".encode(encoding))
    assert carom.World.load(path).title == carom.World.load(str(path)).title == "单摆"


def test_a_missing_scene_is_named():
    with pytest.raises(FileNotFoundError, match='did you mean "billiards"'):
        carom.World.load("biliards")
    with pytest.raises(FileNotFoundError, match=r"absent\.json5"):
        carom.World.load("absent.json5")
    assert "loads" in refusal(lambda: carom.World.load("{gravity: [0, 1]}")).reason


def test_parameters_rebuild_the_scene():
    text = """{parameters: {v: {value: 20, min: 0, max: 50, unit: "m/s"}, theta: "30 deg"},
               bodies: [{name: "b", position: [50, 50], velocity: ["v * cos(theta)", 0]}]}"""
    world = carom.World.loads(text, parameters={"v": np.int64(30), "theta": "60 deg"})
    assert world["b"].vx == pytest.approx(15)
    assert world.parameters == {"v": 30, "theta": pytest.approx(np.pi / 3)}
    assert world.sliders[0] == carom.Parameter("v", 30, 0, 50, None, "m/s", "", degrees=False)
    assert "no parameter" in str(refusal(lambda: carom.World.loads(text, parameters={"w": 1})))


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "run.json"
    path.write_text("old")

    def fill_the_disk(pending, data):
        with pending.open("wb") as file:
            file.write(data[:10])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"No space.*run\.json"):
        carom.World().save(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("run.json", "old")]
