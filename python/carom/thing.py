"""What all handles share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from carom._properties import Reading
from carom.errors import Error

if TYPE_CHECKING:
    from carom.world import World


class Thing:
    """A handle to a body, a link, a joint, a wall, a force or an emitter.

    Two handles to one thing are equal, and serve as the same key of a dict. Once the thing is
    removed they still compare, and any other use raises `Error`.

    A copy of a world has the same ids, so `Body(copy, ball.id)` is that ball in the copy.
    """

    __slots__ = ("_home", "_id")
    _kind: ClassVar[str]

    exists = Reading[bool]("Whether it is still in its world.")

    def __init__(self, world: "World", id: int) -> None:
        self._home = world
        self._id = id

    @property
    def world(self) -> "World":
        """The world that it is in, or was in."""
        return self._home

    @property
    def id(self) -> int:
        """What names it in its world, and in the copies made afterwards. None is used twice."""
        return self._id

    def remove(self) -> None:
        """Take it out of its world. A body's links and joints go with it."""
        self._call("remove")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Thing):
            return NotImplemented
        return self._home is other._home and (self._kind, self._id) == (other._kind, other._id)

    def __hash__(self) -> int:
        return hash((self._kind, self._id))

    def __reduce__(self) -> tuple[type[Self], tuple["World", int]]:
        return type(self), (self._home, self._id)

    def __repr__(self) -> str:
        try:
            details = self._describe()
        except Error:
            details = "(removed)"
        return f"<carom.{type(self).__name__} {details}>"

    def _describe(self) -> str:
        raise NotImplementedError

    def _call(self, operation: str, /, **arguments: object) -> Any:
        return self._home._send(f"{self._kind}.{operation}", arguments, (self._id,))

    def _change(self, changes: Mapping[str, object], within: str) -> None:
        if within:
            self._call(f"set_{within}", **{**self._call(within), **changes})
        else:
            for key, value in changes.items():
                self._call(f"set_{key}", **{key: value})

    def _id_in(self, world: object, field: str) -> int:
        """Its id would name something else in another world."""
        if self._home is not world:
            raise Error(field, f"is a {self._kind} of another world")
        return self._id
