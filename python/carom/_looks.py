"""Changes to how a world is shown."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from carom.body import Body
from carom.errors import Error
from carom.reports import Trails

if TYPE_CHECKING:
    from carom.world import World


def _overlays(present: dict[str, bool], given: object) -> object:
    if isinstance(given, str):
        given = [given]
    if isinstance(given, Mapping):
        return {**present, **given}
    if isinstance(given, Iterable):
        return {**present, **dict.fromkeys(map(str, given), True)}
    return given


def _trailed(world: "World", body: object, identity: object) -> int:
    found = world.find_body(body) if isinstance(body, str) else body
    if not isinstance(found, Body):
        raise Error("trails.bodies", f"there is no body {body!r:.80}")
    if found.world is not world and found.world._identity is not identity:
        raise Error("trails.bodies", "has a body of another world")
    return found.id


def _trails(world: "World", present: dict[str, Any], given: object, identity: object) -> object:
    if isinstance(given, Trails):
        given = vars(given)
    if not isinstance(given, Mapping):
        return {**present, "seconds": given}
    bodies = given.get("bodies", ())
    listed = bodies if isinstance(bodies, Iterable) and not isinstance(bodies, str) else [bodies]
    return {**given, "bodies": [_trailed(world, body, identity) for body in listed]}


def change_look(world: "World", changes: Mapping[str, object], identity: object) -> None:
    """Change some keys. Handles may also be of the world of that identity, if this is its copy."""
    present = world._call("look")
    look = {**present, **changes}
    look["overlays"] = _overlays(present["overlays"], look["overlays"])
    if "trails" in changes:
        look["trails"] = _trails(world, present["trails"], changes["trails"], identity)
    world._call("set_look", **look)
