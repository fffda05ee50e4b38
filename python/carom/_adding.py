"""The members of a world that add things to it."""

import inspect
import textwrap
import typing
from collections.abc import Mapping
from typing import TypeVar, Unpack

from carom import definitions as defs
from carom import forces
from carom._calls import Calls, Result
from carom._ends import joint_ends, link_ends
from carom.body import Body
from carom.definitions import BodyLike, JointDef, LinkEndLike
from carom.errors import Error
from carom.fixtures import Emitter, Wall
from carom.joint import Joint
from carom.link import Link
from carom.reports import Parts
from carom.values import JointType

Class = TypeVar("Class", bound=type)


def with_keys_in_docstrings(cls: Class) -> Class:
    """List the keys that each method takes, since help() and Jupyter show only `**keys`."""
    for method in filter(inspect.isfunction, vars(cls).values()):
        if typing.get_origin(hint := method.__annotations__.get("keys")) is Unpack:
            (definition,) = typing.get_args(hint)
            keys = textwrap.fill("Keys: " + ", ".join(sorted(definition.__annotations__)) + ".", 92)
            method.__doc__ = f"{inspect.cleandoc(method.__doc__ or '')}\n\n{keys}"
    return cls


@with_keys_in_docstrings
class Adding(Calls):
    """Each of these adds all of its parts, or raises `Error` and adds none."""

    __slots__ = ()

    def add_disc(self, **keys: Unpack[defs.DiscDef]) -> Body:
        """Add a disc of a `radius`, 10 by default."""
        return self._ask(Body, "add_disc", keys)

    def add_box(self, **keys: Unpack[defs.BodyDef]) -> Body:
        """Add a box of a `size`, about its position."""
        return self._ask(Body, "add_box", keys)

    def add_polygon(self, **keys: Unpack[defs.BodyDef]) -> Body:
        """Add an outline of `points` with any `holes`, an SVG `path`, or a number of `sides`."""
        return self._ask(Body, "add_polygon", keys)

    def add_capsule(self, **keys: Unpack[defs.BodyDef]) -> Body:
        """Add a capsule along x, with a `length` between the centres of its ends."""
        return self._ask(Body, "add_capsule", keys)

    def add_body(self, **keys: Unpack[defs.BodyDef]) -> Body:
        """Add a body of any shape, or a compound of `shapes`."""
        return self._ask(Body, "add_body", keys)

    def scatter(self, **keys: Unpack[defs.ScatterDef]) -> tuple[Body, ...]:
        """Add a `count` of bodies at random places, where they overlap nothing."""
        return self._ask(tuple[Body, ...], "scatter", keys)

    def add_row(self, **keys: Unpack[defs.RowDef]) -> tuple[Body, ...]:
        """Add a `count` of bodies, which differ from the `first` by even steps."""
        return self._ask(tuple[Body, ...], "add_row", keys)

    def add_wall(self, **keys: Unpack[defs.WallDef]) -> Wall:
        """Add a fixed polyline through `points`, or a ring of `radius` about `center`."""
        return self._ask(Wall, "add_wall", keys)

    def add_emitter(self, **keys: Unpack[defs.EmitterDef]) -> Emitter:
        """Add a source that makes bodies at an even `rate`, the first at once."""
        return self._ask(Emitter, "add_emitter", keys)

    # Links

    def add_spring(
        self, from_: LinkEndLike, to: LinkEndLike, **keys: Unpack[defs.SpringDef]
    ) -> Link:
        """Add a spring. An end is a body, its name, (body, point on it), or a fixed point."""
        return self._link(Link, "add_spring", from_, to, keys)

    def add_rod(self, from_: LinkEndLike, to: LinkEndLike, **keys: Unpack[defs.RodDef]) -> Link:
        """Add a rod. An end is a body, its name, (body, point on it), or a fixed point."""
        return self._link(Link, "add_rod", from_, to, keys)

    def add_rope(self, from_: LinkEndLike, to: LinkEndLike, **keys: Unpack[defs.RopeDef]) -> Link:
        """Add a rope, which may run `through` pulleys. Its ends are as a rod's."""
        return self._link(Link, "add_rope", from_, to, keys)

    def add_chain(
        self, from_: LinkEndLike, to: LinkEndLike, **keys: Unpack[defs.ChainDef]
    ) -> Parts:
        """Add a `count` of equal links in a line. Its ends are as a rod's."""
        return self._link(Parts, "add_chain", from_, to, keys)

    def add_cloth(self, **keys: Unpack[defs.ClothDef]) -> Parts:
        """Add `columns` by `rows` of linked nodes, of which some may be `pinned`."""
        return self._ask(Parts, "add_cloth", keys)

    def add_blob(self, **keys: Unpack[defs.BlobDef]) -> Parts:
        """Add a soft ball: a ring of nodes with gas inside."""
        return self._ask(Parts, "add_blob", keys)

    def _link(
        self, result: type[Result], way: str, from_: object, to: object, keys: Mapping[str, object]
    ) -> Result:
        ends, ids = link_ends(from_, to, self)
        return self._ask(result, way, {**ends, **keys}, (0, *ids))

    # Joints

    def add_joint(
        self,
        type: JointType,
        from_: "BodyLike | None" = None,
        to: "BodyLike | None" = None,
        **keys: Unpack[JointDef],
    ) -> Joint:
        """Add a joint of any type. Without `from_` it holds `to` to the ground."""
        if type not in (types := typing.get_args(JointType)):
            raise Error("type", f"must be one of {', '.join(types)}; got {type!r:.80}")
        if to is None:
            raise Error("to", "is missing; to hold one body to the ground, pass it as `to`")
        ends, ids = joint_ends(from_, to, self)
        return self._ask(Joint, f"add_{type}", {**ends, **keys}, (0, *ids))

    def add_hinge(
        self,
        from_: "BodyLike | None" = None,
        to: "BodyLike | None" = None,
        **keys: Unpack[JointDef],
    ) -> Joint:
        """Let two bodies turn about the point `at`. Without `from_`, that is the ground."""
        return self.add_joint("hinge", from_, to, **keys)

    def add_slider(
        self,
        from_: "BodyLike | None" = None,
        to: "BodyLike | None" = None,
        **keys: Unpack[JointDef],
    ) -> Joint:
        """Let `to` slide along an `axis` of `from_`, or of the ground."""
        return self.add_joint("slider", from_, to, **keys)

    def add_weld(
        self,
        from_: "BodyLike | None" = None,
        to: "BodyLike | None" = None,
        **keys: Unpack[JointDef],
    ) -> Joint:
        """Make two bodies move as one. Without `from_`, that is the ground."""
        return self.add_joint("weld", from_, to, **keys)

    def add_wheel(
        self,
        from_: "BodyLike | None" = None,
        to: "BodyLike | None" = None,
        **keys: Unpack[JointDef],
    ) -> Joint:
        """Let `to` turn freely, and slide along an `axis` of `from_`."""
        return self.add_joint("wheel", from_, to, **keys)

    def add_gear(self, from_: BodyLike, to: BodyLike, **keys: Unpack[JointDef]) -> Joint:
        """Keep the spin of `to` at a `ratio` to that of `from_`."""
        return self.add_joint("gear", from_, to, **keys)

    # Forces

    def add_drag(self, **keys: Unpack[defs.DragDef]) -> forces.Drag:
        """Slow every body by constant + linear·v + quadratic·v², whatever its mass."""
        return self._ask(forces.Drag, "add_drag", keys)

    def add_fluid(self, **keys: Unpack[defs.FluidDef]) -> forces.Fluid:
        """Resist with a force of width × (linear·v + quadratic·v²), and buoy bodies up."""
        return self._ask(forces.Fluid, "add_fluid", keys)

    def add_wind(self, **keys: Unpack[defs.WindDef]) -> forces.Wind:
        """Bring every body toward the air's `velocity`."""
        return self._ask(forces.Wind, "add_wind", keys)

    def add_attractor(self, **keys: Unpack[defs.AttractorDef]) -> forces.Attractor:
        """Accelerate every body toward a `position` by `strength` / r²."""
        return self._ask(forces.Attractor, "add_attractor", keys)

    def add_gravitation(self, **keys: Unpack[defs.GravitationDef]) -> forces.Gravitation:
        """Pull every two bodies together by constant·m₁·m₂ / r²."""
        return self._ask(forces.Gravitation, "add_gravitation", keys)

    def add_electric(self, **keys: Unpack[defs.ElectricDef]) -> forces.Electric:
        """Push every body by its charge × the `field`."""
        return self._ask(forces.Electric, "add_electric", keys)

    def add_magnetic(self, **keys: Unpack[defs.MagneticDef]) -> forces.Magnetic:
        """Push every body by its charge × the `field` × (vy, −vx)."""
        return self._ask(forces.Magnetic, "add_magnetic", keys)

    def add_coulomb(self, **keys: Unpack[defs.CoulombDef]) -> forces.Coulomb:
        """Push every two bodies apart by constant·q₁·q₂ / r²."""
        return self._ask(forces.Coulomb, "add_coulomb", keys)

    def add_lennard_jones(self, **keys: Unpack[defs.LennardJonesDef]) -> forces.LennardJones:
        """Give every two bodies the 12-6 potential."""
        return self._ask(forces.LennardJones, "add_lennard_jones", keys)

    def add_formula(self, **keys: Unpack[defs.FormulaDef]) -> forces.Formula:
        """Add a `force` or a `potential` in x, y, vx, vy, t, m, q and the parameters."""
        return self._ask(forces.Formula, "add_formula", keys)
