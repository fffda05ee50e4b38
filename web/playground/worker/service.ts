// What the page may ask of a worker.
import { SceneError } from "../../src/index.js";
import type { Action } from "./run.js";
import { Show, type Size } from "./show.js";
import { tabulate } from "./tables.js";

export type Service = typeof service;
export type Reply = { value: unknown } | { failure: string };

export interface Mistake {
  line: number;
  column: number;
  message: string;
}

export interface FrameRequest extends Size {
  /** The real time since the last frame, or nothing while paused. */
  seconds: number | undefined;
  /** The step to rewind to, before all else. */
  seek: number | undefined;
  /** The number of the joint to ring. */
  joint: number | undefined;
  /** Single steps. */
  steps: number;
  actions: { action: Action; running: boolean }[];
}

/** How far into its scene a card's picture is. */
const THUMBNAIL_SECONDS = 1.5;

let show: Show | undefined;

export const service = {
  /** After a mistake, the scene before it goes on. */
  load(text: string): { title: string } | { mistake: Mistake } {
    try {
      show = new Show(text);
      return { title: show.run.world.title };
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
      const { line, column, field, reason } = error;
      return { mistake: { line, column, message: field ? `${field}: ${reason}` : reason } };
    }
  },

  frame({ seconds, seek, joint, steps, actions, ...size }: FrameRequest) {
    if (!show) throw new Error("no scene is loaded");
    if (seek !== undefined) show.seek(seek);
    for (const { action, running } of actions) show.act(action, running);
    for (let made = 0; made < steps; made++) show.step();
    if (seconds === undefined) show.settle();
    const pace = show.play(seconds ?? 0);
    const { rate, bodyCount, warnings } = show.run.world;
    const picture = show.paint(show.fit(size), joint);
    return {
      picture,
      ...show.takeSamples(),
      step: show.run.script.steps,
      end: show.end,
      pace,
      rate,
      bodyCount,
      warnings,
    };
  },

  script: () => show?.run.script,

  tabulate,

  thumbnail(text: string, size: Size): ImageBitmap {
    const preview = new Show(text);
    const { world } = preview.run;
    for (const name in world.overlays) world.overlays[name as keyof typeof world.overlays] = false;
    while (world.time < THUMBNAIL_SECONDS) preview.step();
    return preview.paint(size);
  },
};
