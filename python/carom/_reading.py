"""The members of a world that read many things at once, or find them by their places."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from carom._adding import with_keys_in_docstrings
from carom._calls import Calls
from carom._convert import decoder
from carom._ends import body_id
from carom.body import Body
from carom.definitions import ShapeDef
from carom.link import Link
from carom.reports import BodyForce, RayHit, Target
from carom.values import Array, BoxLike, Color, Groups, LinkType, Number, Vec2Like


class BulkReads(Calls):
    """Each gives a new array, in the order of `bodies`, `links` or `joints`.

    A `blend` below 1 gives the values that far through the last step, for smooth drawing.
    """

    __slots__ = ()

    def read_positions(self, blend: Number = 1) -> Array:
        """Give the position of each body: shape (n, 2)."""
        return self._read("read_positions", {"blend": blend}).reshape(-1, 2)

    def read_centers(self, blend: Number = 1) -> Array:
        """Give the centre of mass of each body: shape (n, 2)."""
        return self._read("read_centers", {"blend": blend}).reshape(-1, 2)

    def read_velocities(self) -> Array:
        """Give the velocity of each body: shape (n, 2)."""
        return self._read("read_velocities", {}).reshape(-1, 2)

    def read_angles(self, blend: Number = 1) -> Array:
        """Give the angle of each body."""
        return self._read("read_angles", {"blend": blend})

    def read_spins(self) -> Array:
        """Give the spin of each body."""
        return self._read("read_spins", {})

    def read_radii(self) -> Array:
        """Give the radius of each body."""
        return self._read("read_radii", {})

    def read_masses(self) -> Array:
        """Give the mass of each body."""
        return self._read("read_masses", {})

    def read_colors(self) -> list[Color | None]:
        """Give the colour of each body, or None where it has none of its own."""
        return list(self._call("read_colors"))

    def read_drawn_radii(self, blend: Number = 1) -> Array:
        """Give the radius of each body with its pulse."""
        return self._read("read_drawn_radii", {"blend": blend})

    def read_drawn_colors(
        self, palette: Iterable[Color] = (), blend: Number = 1
    ) -> NDArray[np.uint8]:
        """Give red, green, blue and alpha with emitters' ramps and fading: shape (n, 4).

        A body that has no colour takes the one in `palette` at its number, or white.
        """
        reply = self._bytes("read_drawn_colors", {"palette": palette, "blend": blend})
        return np.frombuffer(reply, np.uint8).reshape(-1, 4)

    def read_forces(self, bodies: Iterable[Body]) -> tuple[tuple[BodyForce, ...], ...]:
        """Give the `forces` of several named bodies. Before a step, that is quicker than singly."""
        ids = [body_id(body, self, "bodies") for body in bodies]
        return self._ask(tuple[tuple[BodyForce, ...], ...], "read_forces", {"bodies": ids})

    def read_link_segments(self, blend: Number = 1) -> Array:
        """Give the two ends of each link: shape (n, 2, 2)."""
        return self._read("read_link_segments", {"blend": blend}).reshape(-1, 2, 2)

    def read_link_types(self) -> list[LinkType]:
        """Give the type of each link."""
        return list(self._call("read_link_types"))

    def read_link_tensions(self) -> Array:
        """Give the tension of each link."""
        return self._read("read_link_tensions", {})

    def read_link_rest_lengths(self) -> Array:
        """Give the rest length of each link."""
        return self._read("read_link_rest_lengths", {})

    def read_link_thicknesses(self) -> Array:
        """Give the thickness of each link."""
        return self._read("read_link_thicknesses", {})

    def read_link_colors(self) -> list[Color | None]:
        """Give the colour of each link, or None where it has none of its own."""
        return list(self._call("read_link_colors"))

    def read_joint_segments(self, blend: Number = 1) -> Array:
        """Give the place of each joint on its two bodies: shape (n, 2, 2)."""
        return self._read("read_joint_segments", {"blend": blend}).reshape(-1, 2, 2)

    def read_joint_axes(self, blend: Number = 1) -> Array:
        """Give the axis of each joint, or zero: shape (n, 2)."""
        return self._read("read_joint_axes", {"blend": blend}).reshape(-1, 2)


@with_keys_in_docstrings
class Queries(Calls):
    """What is found comes as bodies, then walls, then solid links, each in order of creation."""

    __slots__ = ()

    def query_point(self, point: Vec2Like) -> tuple[Target, ...]:
        """Find what covers a point."""
        return self._ask(tuple[Target, ...], "query_point", {"point": point})

    def query_box(self, box: BoxLike) -> tuple[Target, ...]:
        """Find what meets the box (x, y, width, height)."""
        return self._ask(tuple[Target, ...], "query_box", {"box": box})

    def query_shape(self, **keys: Unpack[ShapeDef]) -> tuple[Target, ...]:
        """Find what meets a shape, whose position and angle are in the world."""
        return self._ask(tuple[Target, ...], "query_shape", keys)

    def query_links(
        self, from_: Vec2Like, to: Vec2Like | None = None, *, reach: Number = 0
    ) -> tuple[Link, ...]:
        """Find the links, solid or not, within `reach` of a point or of a stroke."""
        stroke = {"from_": from_, "to": to, "reach": reach}
        return self._ask(tuple[Link, ...], "query_links", stroke)

    def cast_ray(self, from_: Vec2Like, to: Vec2Like, ignores: Groups = ()) -> RayHit | None:
        """Find the first thing that a ray enters from outside, but for the groups it `ignores`."""
        reply = self._call("cast_ray", from_=from_, to=to, ignores=ignores)
        hit: RayHit | None = decoder(RayHit | None)(reply, self)
        return hit
