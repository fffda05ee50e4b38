"""Bodies as the ends of links and joints.

Text has no word for a body without a name, so a handle's id is sent beside the text.
"""

from collections.abc import Mapping

from carom.body import Body
from carom.errors import Error
from carom.thing import Thing

Ends = tuple[dict[str, object], tuple[int, int]]
"""The keys `from` and `to`, and the ids that go with them, or 0."""


def body_id(body: object, world: object, field: str) -> int:
    """Check that it is a body of that world."""
    if not isinstance(body, Body):
        raise Error(field, f"must be a body, got {body!r:.80}")
    return body._id_in(world, field)


def _link_end(end: object, world: object, field: str) -> tuple[object, int]:
    body: object
    at: object
    match end:
        case Thing():
            body, at = end, (0, 0)
        case {"body": body, **rest} if set(rest) <= {"at"}:
            at = rest.get("at", (0, 0))
        case (Thing() | None as body, at):
            pass
        case (str() as body, at) if hasattr(at, "__len__") and not isinstance(at, str):
            pass
        case _:
            return end, 0
    if isinstance(body, Thing):
        return at, body_id(body, world, field)
    return (at if body is None else {"body": body, "at": at}), 0


def link_ends(from_: object, to: object, world: object) -> Ends:
    """Each is a body, a name, one of those with a point on it, or a fixed point."""
    start, start_id = _link_end(from_, world, "from_")
    end, end_id = _link_end(to, world, "to")
    return {"from": start, "to": end}, (start_id, end_id)


def joint_ends(from_: object, to: object, world: object) -> Ends:
    """Each is a body, a name, or None for the ground."""
    ends: Mapping[str, object] = {"from_": from_, "to": to}
    first, second = (
        body_id(end, world, field) if isinstance(end, Thing) else 0 for field, end in ends.items()
    )
    names = {key.rstrip("_"): end for key, end in ends.items() if not isinstance(end, Thing)}
    return names, (first, second)
