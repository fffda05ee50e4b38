// What the page may ask of a worker.
import { clockText } from "../../src/draw/numbers.js";
import { SceneError } from "../../src/index.js";
import type { Formulas } from "./curves.js";
import { lessonOf, measure, type Lesson, type Look } from "./lesson.js";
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
  /** Of the plot that is on show. */
  formulas: Formulas | undefined;
  /** If it has changed. */
  look: Look | undefined;
  /** The presses of the stopwatch's buttons. */
  stopwatch: ("toggle" | "reset")[];
  /** Single steps. */
  steps: number;
  actions: { action: Action; running: boolean }[];
}

/** How far into its scene a card's picture is, in seconds of playing. */
const THUMBNAIL_SECONDS = 1.5;

let show: Show | undefined;

function loaded(): Show {
  if (!show) throw new Error("no scene is loaded");
  return show;
}

export const service = {
  /** After a mistake, the scene before it goes on. The ruler stays put within one scene. */
  load(text: string, isSameScene: boolean): Lesson | { mistake: Mistake } {
    try {
      show = new Show(text, isSameScene ? show?.ruler : undefined);
      return lessonOf(show.run);
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
      const { line, column, field, reason } = error;
      return { mistake: { line, column, message: field ? `${field}: ${reason}` : reason } };
    }
  },

  frame({
    seconds,
    seek,
    joint,
    formulas,
    look,
    stopwatch,
    steps,
    actions,
    ...size
  }: FrameRequest) {
    const show = loaded();
    if (seek !== undefined) show.seek(seek);
    if (look) show.restyle(look);
    const { world } = show.run;
    for (const press of stopwatch) show.stopwatch[press](world.time);
    for (const { action, running } of actions) show.act(action, running);
    for (let made = 0; made < steps; made++) show.step();
    if (seconds === undefined) show.settle();
    const progress = show.play(seconds ?? 0);
    return {
      picture: show.paint(show.fit(size), joint),
      ...progress,
      ...show.takeSamples(),
      curves: formulas && show.curves(formulas),
      measurements: measure(world),
      clock: clockText(world.time, world.rate, world.units.time),
      step: show.run.script.steps,
      end: show.end,
      isAtEnd: show.run.isAtEnd,
      stopwatch: world.overlays.stopwatch
        ? { isRunning: show.stopwatch.isRunning(world.time) }
        : undefined,
      theme: world.theme,
      bodyCount: world.bodyCount,
      warnings: world.warnings,
    };
  },

  picture: (room: Size, isForPaper: boolean) => loaded().picture(loaded().fit(room), isForPaper),

  script: () => show?.run.script,

  tabulate,

  thumbnail(text: string, size: Size): ImageBitmap {
    const preview = new Show(text);
    const { world } = preview.run;
    const end = THUMBNAIL_SECONDS * world.playingSpeed();
    while (world.time < end && !preview.run.isAtEnd) preview.step();
    return preview.thumbnail(size);
  },
};
