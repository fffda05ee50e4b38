"""Holds schema/scene.schema.json against the reader. Its argument is the program scene_verdicts."""

import json
import re
import subprocess
import sys
import unittest
from pathlib import Path

import json5
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
DEFINITIONS = {"scene": SCHEMA, **SCHEMA["$defs"]}
VALIDATOR = Draft202012Validator(SCHEMA)

READER = subprocess.Popen(sys.argv.pop(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
COLOR_NAMES = READER.stdout.readline().split()

ENDS = {"from": [0, 0], "to": [50, 0], "solid": True}
SINE = {"amplitude": 1, "omega": 1}
HARMONIC = {"amplitude": [1, 1], "omega": 1}
BOX = {"x": 0, "y": 0, "width": 90, "height": 90}
TWO_BODIES = [{"name": "red"}, {"name": "blue"}]


def joint(kind, sample=None):
    return kind, sample or {"to": "blue"}, lambda it: {"bodies": TWO_BODIES, f"{kind}s": [it]}


def force(sample):
    return sample["type"], sample, lambda it: {"forces": [it]}


# Every kind of object: its definition in the schema, a sound sample, and a scene to put it in.
PLACES = [
    ("scene", {}, lambda it: it),
    ("overlays", {}, lambda it: {"overlays": it}),
    ("trails", {"seconds": 1}, lambda it: {"trails": it}),
    ("units", {}, lambda it: {"units": it}),
    ("parameter", {"value": 1}, lambda it: {"parameters": {"a": it}}),
    ("plot", {"y": "t"}, lambda it: {"plots": [it]}),
    ("measurement", {"value": "t"}, lambda it: {"measurements": [it]}),
    ("bounds", {}, lambda it: {"bounds": it}),
    ("point_object", {"x": 1, "y": 1}, lambda it: {"gravity": it}),
    ("point_object", {"x": 1, "y": 1}, lambda it: {"size": it}),
    ("box_object", BOX, lambda it: {"view": it}),
    ("box_object", BOX, lambda it: {"forces": [{"type": "drag", "region": it}]}),
    ("body", {}, lambda it: {"bodies": [it]}),
    ("shape", {}, lambda it: {"bodies": [{"shapes": [it]}]}),
    ("harmonic", HARMONIC, lambda it: {"bodies": [{"motion": [it]}]}),
    ("pulse", SINE, lambda it: {"bodies": [{"pulse": it}]}),
    ("row", {}, lambda it: {"rows": [it]}),
    ("row_step", {}, lambda it: {"rows": [{"first": {"motion": [HARMONIC], "pulse": SINE}, "step": it}]}),
    ("scatter", {}, lambda it: {"scatter": [it]}),
    ("emitter", {"lifetime": 1}, lambda it: {"emitters": [it]}),
    ("wall", {"points": [[0, 0], [1, 1]]}, lambda it: {"walls": [it]}),
    ("wall", {"center": [0, 0], "radius": 1}, lambda it: {"walls": [it]}),
    ("spring", {**ENDS, "stiffness": 1}, lambda it: {"springs": [it]}),
    ("rod", ENDS, lambda it: {"rods": [it]}),
    ("rope", ENDS, lambda it: {"ropes": [it]}),
    ("rope", {"from": [9, 9], "to": "red"}, lambda it: {"bodies": TWO_BODIES, "ropes": [it]}),
    *map(joint, ["hinge", "slider", "weld", "wheel"]),
    joint("gear", {"from": "red", "to": "blue", "ratio": 2}),
    ("rotary_motor", {}, lambda it: {"bodies": TWO_BODIES, "hinges": [{"to": "red", "motor": it}]}),
    ("linear_motor", {}, lambda it: {"bodies": TWO_BODIES, "sliders": [{"to": "red", "motor": it}]}),
    ("point_on_body", {"body": "red"}, lambda it: {"bodies": [{"name": "red"}], "rods": [{**ENDS, "from": it}]}),
    ("cloth", {"shear": True, "stiffness": 1}, lambda it: {"cloths": [it]}),
    ("chain", {**ENDS, "stiffness": 1}, lambda it: {"chains": [it]}),
    ("blob", {}, lambda it: {"blobs": [it]}),
    force({"type": "drag"}),
    force({"type": "fluid"}),
    force({"type": "wind", "velocity": [1, 1]}),
    force({"type": "attractor", "strength": 1}),
    force({"type": "gravitation"}),
    force({"type": "electric", "field": [1, 1]}),
    force({"type": "magnetic", "field": 1}),
    force({"type": "coulomb"}),
    force({"type": "lennard_jones"}),
    force({"type": "formula", "force": ["-x", 0]}),
    force({"type": "formula", "potential": "x"}),
]

# A value of each form. Those that a key takes are then varied.
FORMS = [True, "red", 3, [], [1, 2], [1, 2, 30, 40], ["red"], {}]
NUMBERS = [-1e99, -1, 0, 0.5, 1e99]
COLORS = ["#f80", "#F808", "#ff8800", "#ff880080", "#ff", "#ff880", "#ff88008", "#ggg", "ff8800", "reed"]
COLORS += ["rgb(1, 2.5, 3e1)", "rgba(1% 2% none / .5)", "hsl(-1turn 5% 5%)", "hsla(1,2%,3%,4%)", "lab(1 2 3)"]
COLORS += ["rgb(1, 2)", "rgb(1 2 3 4)", "rgb(1, 2, 3,)", "rgb(1deg 2 3)", "hsl(1% 2% 3%)", "rgb(1. 2 3)"]

# What depends on more than one value is for the reader alone to find.
RELATIONS = re.compile(
    "together with|needs a|no body is called|must be a body if|low to high|cannot fit|too high"
    "|would give|must give a mass|must be a node from|2 different points|no room|ring's diameter"
    "|cannot be given with|needs corners|needs points|same body|over pulleys"
    "|the name .* is unknown|in the formula"  # It might have been a parameter.
    r"|at most 3\.14\d+e62,"  # An inertia, by the mass.
    "|at most 300000000,"  # An emitter's rate, by the scene's.
    r"|got (6\.\d+e-32|1(\.01)?e-31|4\.\d+e-52)"  # A node's share of the least length or mass.
)


def read(scene):
    """The reader's verdict. Open bounds let a body be anywhere."""
    print(json.dumps({"bounds": "open", **scene}), file=READER.stdin, flush=True)
    verdict = READER.stdout.readline().strip()
    assert verdict, f"the reader died of {scene}"
    return verdict


def offered(verdict):
    """The words in a refusal that ends with "use a, b or c"."""
    return set(re.split(", | or ", verdict.partition("; use ")[2]))


def applies(key, sample, scene_with):
    """The reader knows the keys of all joints and motors, so that it can say which belong to another type."""
    return not any("does not apply to" in read(scene_with({**sample, key: form})) for form in FORMS)


def parts(schema, through=("allOf",)):
    """The schema, and all that it takes in."""
    yield schema
    inner = [each for keyword in through for each in schema.get(keyword, [])]
    if "$ref" in schema:
        inner.append(DEFINITIONS[schema["$ref"].removeprefix("#/$defs/")])
    for each in inner:
        yield from parts(each, through)


def keywords(schema, *names):
    return [part[name] for part in parts(schema, ("allOf", "anyOf")) for name in names if name in part]


def keys_of(definition):
    return {key: value for part in parts(DEFINITIONS[definition]) for key, value in part.get("properties", {}).items()}


def variations(value, schema):
    """Values of the same form that may be out of range."""
    if isinstance(value, bool):
        return []
    if isinstance(value, int):
        limits = keywords(schema, "minimum", "maximum")
        if ["integer", "string"] in keywords(schema, "type"):
            # A count at its limit would take seconds to build.
            return NUMBERS + [n + by for n in limits for by in (-1, 0, 1) if by > 0 or n != 5_000_000]
        return NUMBERS + [n * by for n in limits for by in (0.99, 1, 1.01) if n != 0]
    if value == [1, 2]:
        return [[1], [1, 2, 3], ["1", 2], [-1, 2], [0, 2], [0.5, 2], [1, 32], [1, 1e99], {"x": 1, "y": 2}]
    if value == [1, 2, 30, 40]:
        return [[-1, -2, 30, 40], [1, 2, -1, 40], [1, 2, 30, 0], [1e99, 2, 30, 40], BOX]
    return {'"red"': COLORS, '["red"]': [["reed"]], "[]": [[[0, 0], [1, 1]]]}.get(json.dumps(value), [])


class Schema(unittest.TestCase):
    def agreed(self, scene):
        """Whether both take the scene. It is a failure if they differ."""
        verdict = read(scene)
        accepted = verdict.startswith("ok ")
        if not RELATIONS.search(verdict):
            with self.subTest(scene=scene, reader=verdict):
                self.assertEqual(VALIDATOR.is_valid(scene), accepted)
        return accepted

    def test_is_a_schema(self):
        Draft202012Validator.check_schema(SCHEMA)

    def test_takes_every_shipped_scene(self):
        paths = [*ROOT.glob("scenes/*.json5"), ROOT / "app/starter.json5"]
        self.assertGreater(len(paths), 20)
        for path in paths:
            with self.subTest(path.name):
                VALIDATOR.validate(json5.loads(path.read_text(encoding="utf-8")))

    def test_has_no_object_that_is_left_out_here(self):
        closed = {
            name
            for name, schema in DEFINITIONS.items()
            if False in (schema.get("additionalProperties"), schema.get("unevaluatedProperties"))
        }
        self.assertEqual(closed, {name for name, _, _ in PLACES})

    def test_knows_the_same_keys(self):
        for name, sample, scene_with in PLACES:
            with self.subTest(name):
                self.assertTrue(read(scene_with(sample)).startswith("ok "))
                unknown = scene_with({**sample, "qqqq": 1})
                known = {key for key in offered(read(unknown)) if applies(key, sample, scene_with)}
                self.assertEqual(set(keys_of(name)), known)
                self.assertFalse(VALIDATOR.is_valid(unknown))

    def test_requires_the_same_keys(self):
        for _, sample, scene_with in PLACES:
            for left_out in sample:
                self.agreed(scene_with({key: sample[key] for key in sample if key != left_out}))

    def test_knows_the_same_words(self):
        for schema, scene_with in [
            (DEFINITIONS["bounds_type"], lambda it: {"bounds": it}),
            (keys_of("shape")["fill_rule"], lambda it: {"bodies": [{"fill_rule": it}]}),
            (DEFINITIONS["pin"], lambda it: {"cloths": [{"pinned": [it]}]}),
            (keys_of("chain")["pinned"], lambda it: {"chains": [{**ENDS, "pinned": it}]}),
            (keys_of("force")["type"], lambda it: {"forces": [{"type": it}]}),
        ]:
            self.assertEqual(set(*keywords(schema, "enum")), offered(read(scene_with("qqqq"))))
        self.assertEqual(keywords(DEFINITIONS["color"], "enum"), [COLOR_NAMES])

    def test_refuses_the_same_values(self):
        for name, sample, scene_with in PLACES:
            for key, schema in keys_of(name).items():
                for form in FORMS:
                    if self.agreed(scene_with({**sample, key: form})):
                        for value in variations(form, schema):
                            self.agreed(scene_with({**sample, key: value}))

    def test_takes_a_formula_wherever_it_takes_a_number(self):
        for name, sample, scene_with in PLACES:
            for key in keys_of(name).keys() - {"carom"}:
                for plain, formula in [(1, "3 - 2"), ([1, 2], [1, "1 + 1"])]:
                    if (verdict := read(scene_with({**sample, key: plain}))).startswith("ok "):
                        with self.subTest(place=name, key=key):
                            # A formula force keeps its text, which is part of the hash.
                            end = len("ok ") if key in ("force", "potential") and name == "formula" else None
                            self.assertEqual(read(scene_with({**sample, key: formula}))[:end], verdict[:end])
                            self.assertTrue(VALIDATOR.is_valid(scene_with({**sample, key: formula})))

    def test_describes_every_key_and_gives_true_defaults(self):
        for name, sample, scene_with in PLACES:
            for key, schema in keys_of(name).items():
                with self.subTest(place=name, key=key):
                    self.assertTrue(any("description" in part for part in parts(schema)))
                    defaults = [part["default"] for part in parts(schema) if "default" in part]
                    if defaults and key not in sample and key != "bounds":
                        self.assertEqual(read(scene_with({**sample, key: defaults[0]})), read(scene_with(sample)))


unittest.main()
