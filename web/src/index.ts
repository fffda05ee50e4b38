// Every name here is permanent. Types that only serve to build others stay out.
export { Body } from "./body.js";
export type * from "./builders.js";
export type { Bytes, Floats } from "./bulk.js";
export type {
  AttractorDef,
  BodyDef,
  Bounds,
  BoundsType,
  BoxDef,
  CapsuleDef,
  CoulombDef,
  DiscDef,
  DragDef,
  ElectricDef,
  EmitterDef,
  FillRule,
  FluidDef,
  FormulaDef,
  GearDef,
  GravitationDef,
  Harmonic,
  HingeDef,
  JointDef,
  LennardJonesDef,
  LinkEndLike,
  MagneticDef,
  Motor,
  PolygonDef,
  Pulse,
  Ray,
  RodDef,
  RopeDef,
  ScatterDef,
  ShapeDef,
  SliderDef,
  SpringDef,
  WallDef,
  WeldDef,
  WheelDef,
  WindDef,
  WorldDef,
} from "./definitions.js";
export { ready } from "./engine.js";
export { CaromError, SceneError } from "./errors.js";
export type { BodyEvents, BodyHandler, Handler, WorldEvents } from "./events.js";
export {
  Attractor,
  Coulomb,
  Drag,
  Electric,
  Emitter,
  Fluid,
  Formula,
  Gravitation,
  LennardJones,
  Magnetic,
  Wall,
  Wind,
  type Complete,
  type Force,
  type ForceType,
} from "./fixtures.js";
export { Joint, type JointType } from "./joint.js";
export type {
  FormulaText,
  MeasurementDef,
  Parameter,
  ParameterDef,
  Plot,
  PlotDef,
  Units,
  WithFormulas,
} from "./lessons.js";
export { LIMITS } from "./limits.js";
export { Link, LINK_TYPES, type LinkType } from "./link.js";
export { Measurement, Quantity } from "./quantity.js";
export type * from "./reports.js";
export type * from "./scene.js";
export type { Thing } from "./thing.js";
export type {
  Box,
  BoxLike,
  Color,
  ColorLike,
  Groups,
  Range,
  Segment,
  Vec2,
  Vec2Like,
} from "./values.js";
export { LiveVector } from "./vector.js";
export { World } from "./world.js";
