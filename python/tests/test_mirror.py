"""Reads the C++ headers, and fails when they gain something that Python lacks."""

import ast
import dataclasses
import inspect
import re
import tomllib
import typing

import pytest

import carom
from carom import _native, values
from carom._properties import Reading
from support import ROOT, furnished, properties_of, refusal

HEADERS = {
    path.name: re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
    for path in (ROOT / "include/carom").iterdir()
}
ALL_HEADERS = "\n".join(HEADERS.values())
STRUCTS = {
    name: set(re.findall(r"^  \w[\w:<>, ]* (\w+)(?:\{.*\}| = .*);", text, re.M))
    for name, text in re.findall(r"^struct (\w+) \{\n(.*?)^\};", ALL_HEADERS, re.M | re.S)
}
STRUCTS["Lost"] = set(re.findall(r"^    double (\w+) = ", HEADERS["reports.hpp"], re.M))
HANDLES = {
    "BodyId": carom.Body,
    "LinkId": carom.Link,
    "JointId": carom.Joint,
    "WallId": carom.Wall,
    "EmitterId": carom.Emitter,
    "ForceId": carom.Force,
}


def members_of(cls):
    """Each with the type of its first argument."""
    text = re.search(rf"^class {cls} .*?\{{\n public:(.*?)^ private:", ALL_HEADERS, re.M | re.S)[1]
    return re.findall(r"[\w>&] ([a-z_]+)\((\w*)", text)


def is_settable(cls, name):
    member = getattr(cls, name, None)
    if isinstance(member, property):
        return member.fset is not None
    return hasattr(member, "__set__") and not isinstance(member, Reading)


def has_counterpart(member, first_type):
    owner = HANDLES.get(first_type, carom.World)
    name = re.sub(r"^set_(default_)?", "", member)
    if hasattr(owner, "exists" if member == "contains" else member):
        return True
    # What C++ reads and sets as a whole definition, such as wind(id) and set_wind(id, def).
    is_definition = hasattr(owner, "definition") and hasattr(carom.World, f"add_{name}")
    return is_definition or is_settable(owner, name)


def test_every_member_of_world_has_a_counterpart():
    members = members_of("World")
    assert len(members) > 200
    assert [member for member in members if not has_counterpart(*member)] == []


def test_a_member_that_python_lacks_would_be_noticed():
    assert not has_counterpart("temperature", "BodyId")
    assert not has_counterpart("set_center", "BodyId")
    assert not has_counterpart("mass", "LinkId")


@pytest.mark.parametrize("cls", ["Clock", "Quantity", "Measurement"])
def test_every_member_of_the_other_classes_has_a_counterpart(cls):
    members = [member for member, _ in members_of(cls) if member != "operator"]
    assert members
    assert [member for member in members if not hasattr(getattr(carom, cls), member)] == []


def test_every_class_and_free_function_has_a_counterpart():
    classes = set(re.findall(r"^class (\w+)", ALL_HEADERS, re.M)) - {"Groups"}  # A set.
    assert classes - set(carom.__all__) == set()
    functions = re.findall(r"^(?:\[\[nodiscard\]\] )?[\w:<>]+ ([a-z_]+)\(", ALL_HEADERS, re.M)
    members = {"read_scene": "loads", "summary_json": "summary"}
    assert functions
    assert [name for name in functions if not hasattr(carom.World, members.get(name, name))] == []


def keys_in_python(struct):
    if struct == "Scene":
        return {"world", *dir(carom.World)}
    if struct in ("SceneOptions", "ClockDef"):
        taker = carom.Clock if struct == "ClockDef" else carom.World.loads
        return set(inspect.signature(taker).parameters)
    if struct == "Ray":
        return set(inspect.signature(carom.World.cast_ray).parameters)
    keys = set(getattr(carom, "WorldWarning" if struct == "Warning" else struct).__annotations__)
    return keys | {"from", "to"} if struct.endswith("Def") and "from" in STRUCTS[struct] else keys


# These are a handle, a string and a tuple.
@pytest.mark.parametrize("struct", sorted(STRUCTS.keys() - {"Id", "Color", "Pin"}))
def test_every_field_of_a_struct_has_a_type(struct):
    keys = {key.rstrip("_") for key in keys_in_python(struct)}
    assert STRUCTS[struct]
    assert STRUCTS[struct] - keys == set()
    if struct != "Scene":
        assert keys - STRUCTS[struct] <= {"self", "text", "parameters"}


def test_every_enum_has_its_words():
    enums = re.findall(r"^enum class (\w+) [^{]*\{(.*?)\}", ALL_HEADERS, re.M | re.S)
    assert len(enums) > 8
    for name, text in enums:
        literal = getattr(values, name)
        words = [word.replace("_", "") for word in typing.get_args(literal)]
        assert words == [each.lower() for each in re.findall(r"\bk(\w+)", text)], name


def test_a_world_is_typed_with_every_key_of_a_scene():
    listed = refusal(lambda: carom.World(zzzzzzzz=1)).reason.partition("use ")[2]
    assert set(re.split(", | or ", listed)) - {"carom", "$schema"} == set(
        carom.SceneDef.__annotations__
    )


def test_every_key_of_a_force_is_a_property():
    forces = [thing for thing in furnished()[1].values() if isinstance(thing, carom.Force)]
    assert {force.type for force in forces} == set(typing.get_args(values.ForceType))
    for force in forces:
        assert [key for key in force.definition if not is_settable(type(force), key)] == []


@pytest.mark.parametrize("cls", [carom.World, *furnished()[1]])
def test_every_property_reads_and_takes_back_its_value(cls):
    world, things = furnished()
    world.step()
    owner = things.get(cls, world)
    needs_more = {(carom.Joint, "ratio"), (carom.Body, "pointer")}  # Gears, and a grab.
    for name in properties_of(cls):
        value = getattr(owner, name)
        if not is_settable(cls, name):
            with pytest.raises(AttributeError):
                setattr(owner, name, value)
        elif (cls, name) not in needs_more:
            setattr(owner, name, value)
            again = getattr(owner, name)
            assert again == (pytest.approx(value) if type(value) is float else value), name


def test_the_defaults_of_records_are_the_engines():
    world = carom.World()
    assert (world.overlays, world.units) == (carom.Overlays(), carom.Units())


def test_the_limits_are_those_of_the_header():
    found = {}
    for name, text in re.findall(r"constexpr \S+ k(\w+) = ([^;]+);", HEADERS["limits.hpp"]):
        power = re.fullmatch(r"std::size_t\{1\} << (\d+)U", text)
        value = 2 ** int(power[1]) if power else float(text.replace("'", ""))
        found[re.sub(r"\B(?=[A-Z])", "_", name).upper()] = value
    assert {name: value for name, value in vars(carom.limits).items() if name.isupper()} == found


def test_the_stub_has_the_members_of_the_native_module():
    """By names and counts of arguments, since mypy's stubtest cannot read nanobind's classes."""

    def arity(function):
        return len(function.args.posonlyargs + function.args.args)

    def bound_arity(member):
        signature = getattr(member, "fget", member).__nb_signature__[0][0]
        return arity(ast.parse(signature.replace("def (", "def _(") + ": ...").body[0])

    stub = ast.parse((ROOT / "python/carom/_native.pyi").read_text(encoding="utf-8"))
    declared = {
        cls.name: {each.name: arity(each) for each in cls.body if isinstance(each, ast.FunctionDef)}
        for cls in stub.body
        if isinstance(cls, ast.ClassDef)
    }
    bound = {
        name: {
            key: bound_arity(member)
            for key, member in vars(cls).items()
            if hasattr(getattr(member, "fget", member), "__nb_signature__")
        }
        for name, cls in inspect.getmembers(_native, inspect.isclass)
    }
    assert declared == bound


def test_the_version_is_the_engines():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert carom.__version__ == project["version"]


def test_all_that_is_public_has_a_docstring():
    for name in set(carom.__all__) - {"__version__"}:
        owner = getattr(carom, name)
        assert owner.__doc__, name
        if inspect.isclass(owner) and not dataclasses.is_dataclass(owner):
            own = [member for member in vars(owner) if member[0] != "_"]
            slots = getattr(owner, "__slots__", ())
            assert [m for m in own if m not in slots and not getattr(owner, m).__doc__] == []
    assert "static_friction" in carom.World.add_disc.__doc__
