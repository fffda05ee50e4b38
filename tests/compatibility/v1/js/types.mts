// Every type of version 1, with every key. It is only compiled.
import type * as carom from "carom";
import { install, type Addon, type Layer, type SketchWorld } from "carom/p5";

/** Fails to compile unless `Type` has those keys. */
type Keys<Type, _Names extends keyof Type> = Type;

type Surface = "restitution" | "friction" | "color" | "group" | "ignores";
type Disc =
  | Surface
  | "name"
  | "velocity"
  | "radius"
  | "angle"
  | "spin"
  | "mass"
  | "density"
  | "fixed"
  | "rotates"
  | "collides"
  | "driven"
  | "motion"
  | "pulse";
type Draws = Disc | "count" | "region" | "speed" | "massPerRadius" | "colors";
type Emitter = Draws | "position" | "rate" | "lifetime" | "direction" | "spread" | "fade" | "ramp";
type Wall = Surface | "points" | "center" | "radius" | "thickness";
type Skin = Surface | "name" | "strength" | "thickness";
type Link = Skin | "from" | "to" | "length" | "solid" | "collides";
type Spring = "stiffness" | "damping" | "frequency" | "dampingRatio";
type Nodes = Skin | "radius" | "mass" | "density" | "velocity";
type Strand = Nodes | Spring | "solid" | "selfCollides" | "pinColor" | "pinned";
type Resistance = "linear" | "quadratic" | "region" | "groups";
type Setting =
  "size" | "bounds" | "gravity" | "rate" | "seed" | "sleep" | "restitution" | "friction";
type Look = "title" | "background" | "view" | "overlays" | "trails";
type Contents =
  | "bodies"
  | "rows"
  | "scatter"
  | "emitters"
  | "walls"
  | "springs"
  | "rods"
  | "ropes"
  | "cloths"
  | "chains"
  | "blobs"
  | "forces";

export type Definitions = [
  Keys<carom.WorldDef | carom.Settings, Setting>,
  Keys<carom.Scene, Setting | Look | Contents | "carom">,
  Keys<carom.SceneOptions, "source" | "seed" | "overrides" | "catchUp">,
  Keys<carom.Bounds, "type" | "restitution" | "friction">,
  Keys<carom.Overlays, "title" | "time" | "impacts" | "names" | "velocity" | "speed" | "tension">,
  Keys<carom.Trails, "seconds" | "bodies">,
  Keys<carom.DiscDef, Disc | "position">,
  Keys<carom.Harmonic | carom.Pulse, "amplitude" | "omega" | "phase">,
  Keys<carom.ScatterDef, Draws>,
  Keys<carom.EmitterDef | carom.Complete<carom.EmitterDef> | carom.Emitter, Emitter>,
  Keys<carom.WallDef | carom.Wall, Wall>,
  Keys<carom.RowDef, "first" | "count" | "step" | "ramp">,
  Keys<carom.RowStep, "position" | "velocity" | "radius" | "omega" | "phase" | "pulsePhase">,
  Keys<carom.SpringDef, Link | Spring>,
  Keys<carom.RodDef | carom.RopeDef, Link>,
  Keys<
    carom.ClothDef,
    Strand | "position" | "columns" | "rows" | "spacing" | "shear" | "bend" | "braceStiffness"
  >,
  Keys<carom.ChainDef, Strand | "from" | "to" | "count" | "length">,
  Keys<carom.BlobDef, Nodes | "position" | "count" | "firmness" | "dampingRatio">,
  Keys<carom.DragDef | carom.Drag, Resistance | "constant">,
  Keys<carom.FluidDef | carom.Fluid, Resistance | "density" | "velocity">,
  Keys<carom.WindDef | carom.Wind, Resistance | "velocity" | "gust" | "gustPeriod">,
  Keys<
    carom.AttractorDef | carom.Attractor,
    "position" | "strength" | "softening" | "region" | "groups"
  >,
  Keys<carom.GravitationDef | carom.Gravitation, "constant" | "softening" | "groups">,
  Keys<carom.Ray, "from" | "to" | "ignores">,
];

export type Readings = [
  Keys<
    carom.World,
    | Look
    | "size"
    | "bounds"
    | "restitution"
    | "friction"
    | "time"
    | "steps"
    | "blend"
    | "dropped"
    | "impactCount"
    | "warnings"
  >,
  Keys<carom.Thing, "data" | "world" | "exists" | "remove">,
  Keys<carom.Body, Exclude<Disc, "density"> | "position" | "number" | "inertia">,
  Keys<carom.Link, Skin | Spring | "solid" | "collides" | "type" | "number" | "restLength">,
  Keys<carom.Emitter, "emitted">,
  Keys<carom.Vec2, "x" | "y">,
  Keys<carom.Box, "x" | "y" | "width" | "height">,
  Keys<carom.Segment | carom.LinkEnds, "from" | "to">,
  Keys<carom.LinkEnd, "body" | "at">,
  Keys<carom.Parts, "bodies" | "links">,
  Keys<carom.Target, "kind" | "part" | "body" | "wall" | "link">,
  Keys<carom.RayHit, "target" | "point" | "normal" | "distance">,
  Keys<carom.Warning, "message" | "time" | "steps">,
  Keys<carom.Energy, "start" | "kinetic" | "potential" | "added" | "lost" | "error">,
  Keys<
    carom.Summary,
    | "time"
    | "steps"
    | "impacts"
    | "hash"
    | "momentum"
    | "pressure"
    | "energy"
    | "bodies"
    | "links"
    | "warnings"
  >,
  Keys<carom.SceneError, "field" | "reason" | "line" | "column">,
  Keys<carom.WorldEvents, "impact" | "break">,
];

declare const body: carom.Body;
export const points: carom.Vec2Like[] = [
  [1, 2],
  { x: 1, y: 2 },
  new Float64Array(2),
  body.position,
];
export const boxes: carom.BoxLike[] = [[1, 2, 3, 4], { x: 1, y: 2, width: 3, height: 4 }];
export const colors: (carom.Color | carom.ColorLike)[] = ["red", { setAlpha() {} }];
export const ranges: carom.Range[] = [1, [1, 2]];
export const groups: carom.Groups = [1, 2];
export const ends: carom.LinkEndLike[] = [
  body,
  "name",
  { body, at: [0, 1] },
  { body: "name" },
  [1, 2],
];
export const bounds: carom.BoundsType[] = ["walls", "open", "wrap"];
export const linkTypes: carom.LinkType[] = ["spring", "rod", "rope"];
export const pinnedEnds: carom.PinnedEnds[] = ["both", "from", "to", "none"];
export const pins: carom.Pin[] = [
  "top",
  "bottom",
  "left",
  "right",
  "edges",
  "topLeft",
  "topRight",
  "bottomLeft",
  "bottomRight",
  "topCorners",
  "corners",
  [0, 1],
];
export const forces: carom.ForceDef[] = [
  { type: "drag" },
  { type: "fluid" },
  { type: "gravitation" },
  { type: "wind", velocity: [1, 0] },
  { type: "attractor", strength: 1 },
];
export const floats: carom.Floats[] = [new Float64Array(), new Float32Array()];
export const bytes: carom.Bytes[] = [new Uint8Array(), new Uint8ClampedArray()];
export const handler: carom.Handler<"impact"> = ({ a }) => a.body?.remove();

declare const p5: { prototype: object };
declare const sketch: Addon;
declare const layer: Keys<Layer, "width" | "drawingContext">;
install(p5);
const world: SketchWorld = sketch.createWorld({ gravity: [0, 1] }, { seed: 1 }).copy();
world.draggable = false;
world.applyView();
world.draw();
world.draw(layer, 1);

// @ts-expect-error A misspelt key is caught.
world.addDisc({ raduis: 1 });
