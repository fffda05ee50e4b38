// What the page shows of a scene besides its picture, as plain data.
import type { Measurement, World } from "../../src/index.js";
import type { Run } from "./run.js";

/** What may change while a run goes on. */
export type Look = Pick<World, "overlays" | "theme" | "background">;

export function lookOf({ overlays, theme, background }: World): Look {
  return { overlays: { ...overlays }, theme, background };
}

export type Lesson = ReturnType<typeof lessonOf>;
export type Measured = Pick<Measurement, "name" | "unit" | "value" | "theory">;

export function lessonOf({ world, sample }: Run) {
  const { title, question, answer, plots, duration, until, strobe, y } = world;
  const [{ time, length }, { energy, force, torque }] = [world.units, world.unitNames()];
  const ofJoints: Partial<Record<string, string>> = { angle: "rad", offset: length, force, torque };
  return {
    ...{ title, question, answer, plots, duration, until, strobe, y },
    look: lookOf(world),
    speed: world.playingSpeed(),
    units: Object.assign(ofJoints, { time, energy }),
    parameters: Object.values(world.parameters),
    measurementCount: world.measurements.length,
    warnings: world.sceneWarnings,
    start: sample,
  };
}

export const measure = (world: World): Measured[] =>
  world.measurements.map(({ name, unit, value, theory }) => ({ name, unit, value, theory }));
