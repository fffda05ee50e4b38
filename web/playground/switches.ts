import { isDark, rgba } from "../src/draw/palette.js";
import type { Overlays } from "../src/index.js";
import type { Literal, Path } from "./edits.js";
import { element, setText, showRows } from "./page.js";
import type { Lesson, Look } from "./worker/lesson.js";

/** One key of a scene, and the value that it is to have. */
export interface Setting {
  path: Path;
  value: Literal;
  isDefault: boolean;
}

const OVERLAYS: Record<keyof Overlays, string> = {
  forces: "Forces",
  velocity: "Velocities",
  names: "Names",
  axes: "Axes",
  grid: "Grid",
  ruler: "Ruler",
  stopwatch: "Stopwatch",
  time: "Time",
  speed: "Speed as colour",
  tension: "Tension as colour",
  impacts: "Count of impacts",
  title: "Title",
};

// For a scene with no strobe of its own.
const IMAGES_IN_A_RUN = 20;
const IMAGES_IN_A_SECOND = 5;

interface Switch {
  label: string;
  isOn: boolean;
  set(on: boolean): void;
}

/** The menu of what the picture shows. */
export class Switches {
  readonly #onSet: (settings: Setting[], look?: Look) => void;
  /** The scene's last, to come back to. */
  #strobe = 0;

  /** With a `look`, the run can go on in it. Without, it must start again. */
  constructor(onSet: (settings: Setting[], look?: Look) => void) {
    this.#onSet = onSet;
  }

  /** For another scene. */
  clear(): void {
    this.#strobe = 0;
    this.#list([]);
  }

  show(lesson: Lesson): void {
    const { look, strobe, duration, until, speed } = lesson;
    const change = (settings: Setting[], changed: Partial<Look>) => {
      const next = { ...look, ...changed };
      this.show({ ...lesson, look: next });
      this.#onSet(settings, next);
    };
    const overlays = (Object.keys(OVERLAYS) as (keyof Overlays)[]).map((name) => ({
      label: OVERLAYS[name],
      isOn: look.overlays[name],
      set(value: boolean) {
        const setting = {
          path: ["overlays", name],
          value,
          isDefault: value === (name === "title"),
        };
        change([setting], { overlays: { ...look.overlays, [name]: value } });
      },
    }));
    const usual = duration && !until ? duration / IMAGES_IN_A_RUN : speed / IMAGES_IN_A_SECOND;
    this.#strobe = strobe || this.#strobe;
    this.#list([
      ...overlays,
      {
        label: "Strobe",
        isOn: strobe > 0,
        set: (on) => {
          const value = on ? this.#strobe || Number(usual.toPrecision(1)) : 0;
          this.#onSet([{ path: ["strobe"], value, isDefault: !on }]);
        },
      },
      {
        label: "Light theme",
        isOn: look.theme === "light",
        set(on) {
          const theme = on ? "light" : "dark";
          const settings: Setting[] = [{ path: ["theme"], value: theme, isDefault: !on }];
          // A background that does not suit the theme would hide it.
          const clashes = look.background !== null && isDark(rgba(look.background)) === on;
          if (clashes) settings.push({ path: ["background"], value: null, isDefault: true });
          change(settings, { theme, background: clashes ? null : look.background });
        },
      },
    ]);
  }

  #list(switches: Switch[]): void {
    showRows(element("switches", HTMLElement), "switch", switches, (row, one) => {
      const input = row.children[0] as HTMLInputElement;
      setText(row.children[1], one.label);
      input.checked = one.isOn;
      input.onchange = () => {
        one.set(input.checked);
      };
    });
  }
}
