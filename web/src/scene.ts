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
import type { FormulaText, MeasurementDef, ParameterDef, PlotDef, Units } from "./lessons.js";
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
  /** The free-body diagrams of named bodies. */
  forces: boolean;
  axes: boolean;
  grid: boolean;
  ruler: boolean;
  stopwatch: boolean;
}

/** Which way y grows in pictures. The physics is the same either way. */
export type YAxis = "down" | "up";

export type Theme = "dark" | "light";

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
  y?: YAxis;
  theme?: Theme;
  /** The time between the images that bodies leave behind; none if 0. */
  strobe?: number;
  units?: "SI" | Partial<Units>;
  parameters?: Readonly<Record<string, ParameterDef>>;
  /** Of a run, in the scene's time. */
  duration?: number | null;
  /** A condition that ends a run sooner. */
  until?: FormulaText;
  /** The scene's time that is played in one second; 1 if unset. */
  speed?: number;
  plots?: readonly (PlotDef | FormulaText)[];
  measurements?: readonly (MeasurementDef | FormulaText)[];
  question?: string;
  answer?: string;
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
