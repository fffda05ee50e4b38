// What the plot can show: the energy ledger, or one quantity of a joint.
import * as palette from "../src/draw/palette.js";
import type { JointSample, Sample } from "./worker/run.js";

export interface Entry {
  name: string;
  color: palette.Rgba;
  /** NaN where there is no value. */
  of: (sample: Sample) => number;
  always?: true;
}

// From back to front, as in the window. The total often equals one of its parts.
const LEDGER: Entry[] = [
  { name: "total", color: 0xe0e6f2ff, of: (e) => e.kinetic + e.potential, always: true },
  { name: "kinetic", color: palette.CORAL, of: (e) => e.kinetic, always: true },
  { name: "potential", color: palette.SKY, of: (e) => e.potential },
  { name: "added", color: palette.MINT, of: (e) => e.added },
  { name: "lost to impacts", color: palette.AMBER, of: (e) => e.lost.impacts },
  { name: "lost to friction", color: palette.ROSE, of: (e) => e.lost.friction },
  { name: "lost to drag", color: palette.VIOLET, of: (e) => e.lost.drag },
  { name: "lost to damping", color: palette.CORNFLOWER, of: (e) => e.lost.damping },
  { name: "lost to breaks", color: 0xb2cc52ff, of: (e) => e.lost.breaks },
  { name: "error", color: 0x969fb6ff, of: (e) => e.error, always: true },
];

export interface Subject {
  name: string;
  entries: Entry[];
  /** The number of the joint that it is about. */
  joint?: number;
}

export const ENERGY: Subject = { name: "Energy", entries: LEDGER };

type Reading = (joint: JointSample) => number | undefined;

const QUANTITIES: Record<string, Record<string, Reading>> = {
  angle: { angle: ({ angle }) => angle },
  offset: { offset: ({ offset }) => offset },
  force: {
    size: ({ force }) => Math.hypot(force.x, force.y),
    x: ({ force }) => force.x,
    y: ({ force }) => force.y,
  },
  torque: { torque: ({ torque }) => torque },
};

export function subjectsOf({ joints }: Sample): Subject[] {
  const ofJoint = (number: number, joint: JointSample) =>
    Object.entries(QUANTITIES)
      .filter(([quantity]) => quantity in joint)
      .map(([quantity, readings]) => ({
        name: `${joint.label}: ${quantity}`,
        joint: number,
        entries: Object.entries(readings).map(([name, read], i): Entry => {
          const of = ({ joints: { [number]: then } }: Sample) => (then && read(then)) ?? NaN;
          return { name, color: palette.HUES[i], of, always: true };
        }),
      }));
  const rest = Object.entries(joints).flatMap(([number, joint]) =>
    joint ? ofJoint(Number(number), joint) : [],
  );
  return [ENERGY, ...rest];
}
