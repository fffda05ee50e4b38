"""The handle to a link."""

from carom._convert import decoder
from carom._ends import link_ends
from carom._properties import Reading, Setting
from carom.definitions import LinkEndLike
from carom.errors import Error
from carom.reports import LinkEnds, Segment
from carom.thing import Thing
from carom.values import Color, Flag, Groups, LinkType, Number, Vec2, Whole


class Link(Thing):
    """A spring, a rod or a rope."""

    __slots__ = ()
    _kind = "link"

    name = Setting[str, str]("Unique among links, unless it is empty.")
    number = Reading[int]("How many links were made before this one.")
    type = Reading[LinkType]("Which of the three it is.")

    segment = Reading[Segment]("Where its ends are.")
    through = Reading[tuple[Vec2, ...]]("The pulleys that a rope runs over.")
    present_length = Reading[float]("From end to end, by way of any pulleys.")
    rest_length = Setting[float, Number]("A rod or a rope is reeled in or out to it.")
    tension = Reading[float]("The mean over the last step. It is negative for a push.")
    strength = Setting[float | None, Number | None]("It breaks at any tension above this.")

    solid = Setting[bool, Flag]("Whether bodies and walls meet the link itself.")
    collides = Setting[bool, Flag]("Whether the two joined bodies collide.")
    thickness = Setting[float, Number]("Half of it lies on each side.")
    restitution = Setting[float, Number | None]("Of its surface, and of a jerk along it.")
    friction = Setting[float, Number | None]("None gives it the world's.")
    color = Setting[Color | None, Color | None]("None leaves the choice to whoever draws.")
    group = Setting[int, Whole]("Its collision group, from 0 to 31.")
    ignores = Setting[frozenset[int], Groups]("The groups that it passes through.")

    stiffness = Setting[float, Number]("Of a spring: force for each length.")
    damping = Setting[float, Number]("Of a spring: force for each speed.")
    frequency = Setting[float, Number]("The hertz at which its bodies would ring on a spring.")
    damping_ratio = Setting[float, Number]("Of a spring; 1 is critical.")

    @property
    def ends(self) -> LinkEnds:
        """Its bodies, and its point on each. Setting them keeps the rest length."""
        ends: LinkEnds = decoder(LinkEnds)(self._call("ends"), self._home)
        return ends

    @ends.setter
    def ends(self, ends: tuple[LinkEndLike, LinkEndLike]) -> None:
        try:
            from_, to = ends
        except (TypeError, ValueError):
            raise Error("ends", f"must be (from_, to), got {ends!r:.80}") from None
        keys, ids = link_ends(from_, to, self._home)
        self._home._send("link.set_ends", keys, (self._id, *ids))

    def _describe(self) -> str:
        return f"{self.name or self.number!r}, a {self.type}"
