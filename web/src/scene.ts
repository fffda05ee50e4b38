// A whole scene as an object, and what a world keeps of it.
import type { Body } from "./body.js";
import type { BlobDef, ChainDef, ClothDef, RowDef } from "./builders.js";
import type {
  AttractorDef,
  BodyDef,
  Bounds,
  CoulombDef,
  DragDef,
  ElectricDef,
  EmitterDef,
  FluidDef,
  FormulaDef,
  GearDef,
  GravitationDef,
  HingeDef,
  LennardJonesDef,
  MagneticDef,
  RodDef,
  RopeDef,
  ScatterDef,
  SliderDef,
  SpringDef,
  WallDef,
  WeldDef,
  WheelDef,
  WindDef,
  WorldDef,
} from "./definitions.js";
import type { BoxLike, ColorLike, Vec2 } from "./values.js";

/** What a picture shows besides the world itself. */
export interface Overlays {
  title: boolean;
  time: boolean;
  /** Their count. */
  impacts: boolean;
  /** Of bodies. */
  names: boolean;
  /** As arrows. */
  velocity: boolean;
  /** As the colours of bodies. */
  speed: boolean;
  /** As the colours of links. */
  tension: boolean;
}

/** The paths that a picture draws behind bodies. */
export interface Trails {
  seconds: number;
  /** If empty, the choice is left to whoever draws. */
  bodies: Body[];
}

export type ForceDef =
  | ({ type: "drag" } & DragDef)
  | ({ type: "fluid" } & FluidDef)
  | ({ type: "wind" } & WindDef)
  | ({ type: "attractor" } & AttractorDef)
  | ({ type: "gravitation" } & GravitationDef)
  | ({ type: "electric" } & ElectricDef)
  | ({ type: "magnetic" } & MagneticDef)
  | ({ type: "coulomb" } & CoulombDef)
  | ({ type: "lennard_jones" } & LennardJonesDef)
  | ({ type: "formula" } & FormulaDef);

/** The same as a scene file. Its links and joints refer to bodies by name. */
export interface Scene extends WorldDef {
  /** The version of the format. */
  carom?: 1;
  title?: string;
  background?: ColorLike | null;
  /** What to draw; the world's area if unset. */
  view?: BoxLike | null;
  overlays?: Partial<Overlays>;
  /** In seconds, for all bodies or for those that it names. */
  trails?: number | { seconds: number; bodies?: readonly string[] };
  bodies?: readonly BodyDef[];
  scatter?: readonly ScatterDef[];
  walls?: readonly WallDef[];
  forces?: readonly ForceDef[];
  springs?: readonly SpringDef[];
  rods?: readonly RodDef[];
  ropes?: readonly RopeDef[];
  hinges?: readonly HingeDef[];
  sliders?: readonly SliderDef[];
  welds?: readonly WeldDef[];
  wheels?: readonly WheelDef[];
  gears?: readonly GearDef[];
  rows?: readonly RowDef[];
  cloths?: readonly ClothDef[];
  chains?: readonly ChainDef[];
  blobs?: readonly BlobDef[];
  emitters?: readonly EmitterDef[];
}

export interface SceneOptions {
  /** What errors call the text, such as its file's name. */
  source?: string;
  /** In place of the scene's own. */
  seed?: number | null;
  /** Changes to the scene, such as "restitution=0.5" or "bodies.bob.position.x=3". */
  overrides?: readonly string[];
  /** The most seconds that one `update` makes up for; 0.25 if unset. */
  catchUp?: number;
}

/** A world's `WorldDef` as it stands, with every field. */
export interface Settings extends Readonly<Required<WorldDef>> {
  readonly size: Readonly<Vec2>;
  readonly bounds: Readonly<Required<Bounds>>;
  readonly gravity: Readonly<Vec2>;
  readonly datum: Readonly<Vec2> | null;
}
