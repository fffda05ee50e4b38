import type { Editor } from "./editor.js";
import { notify, withdraw } from "./notice.js";
import { describe } from "./page.js";
import type { Player } from "./player.js";
import { showMistakeInLink } from "./sharing.js";
import { Store } from "./store.js";
import type { Lesson, Look } from "./worker/lesson.js";
import type { Mistake } from "./worker/service.js";

/** In milliseconds: the pause in typing after which the scene starts again. */
const TYPING_PAUSE = 300;

export interface Scene {
  id: string;
  original: string;
}

/** Runs the editor's text, and tells of its mistake. */
export class Runner {
  readonly #player: Player;
  readonly #editor: Editor;
  readonly #onRead: (scene: Scene, lesson: Lesson | undefined) => void;
  /** For each scene, the last text that ran in this tab, unless that was the original. */
  readonly #lastRun = new Store("sessionStorage", "ran");
  #typing: number | undefined;
  /** The text that is running, unless another is on its way. */
  #ran: string | undefined;

  /** `onRead` hears of each text that is still the editor's, with no lesson if it has a mistake. */
  constructor(player: Player, editor: Editor, onRead: (scene: Scene, lesson?: Lesson) => void) {
    this.#player = player;
    this.#editor = editor;
    this.#onRead = onRead;
  }

  /** Forgets the scene that ran, and all that was said of it. */
  clear(): void {
    clearTimeout(this.#typing);
    this.#ran = undefined;
    this.#player.clear();
    withdraw("run", "table");
    showMistakeInLink(undefined);
  }

  /** If the text then has a mistake, what runs goes on. */
  runAfterTyping(scene: Scene): void {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => void this.run(scene), TYPING_PAUSE);
  }

  /** The text has changed from `before` in its look alone. If that was running, the run goes on. */
  restyle(scene: Scene, before: string, look: Look): void {
    if (before !== this.#ran) {
      void this.run(scene);
      return;
    }
    clearTimeout(this.#typing);
    this.#ran = this.#editor.text;
    this.#player.restyle(look);
  }

  /** If the text has a mistake, the last one that ran starts instead, or else the original. */
  async start(scene: Scene): Promise<void> {
    const mistake = await this.run(scene);
    if (!mistake) return;
    let result = "it cannot run";
    for (const text of [this.#lastRun.get(scene.id), scene.original]) {
      if (text === undefined || text === this.#editor.text) continue;
      const outcome = await this.#player.load(text);
      if (!outcome) return;
      if ("mistake" in outcome) continue;
      result = "the picture is of an earlier version";
      break;
    }
    notify("run", `The text has a mistake, so ${result}. ${describe(mistake)}`);
  }

  /** At once. If the text has a mistake, what runs goes on. */
  async run(scene: Scene): Promise<Mistake | undefined> {
    clearTimeout(this.#typing);
    const { text } = this.#editor;
    this.#ran = undefined;
    const outcome = await this.#player.load(text);
    if (!outcome) return undefined;
    if ("title" in outcome) {
      if (text === scene.original) this.#lastRun.delete(scene.id);
      else this.#lastRun.set(scene.id, text);
    }
    if (text !== this.#editor.text) return undefined;

    const mistake = "mistake" in outcome ? outcome.mistake : undefined;
    if (!mistake) this.#ran = text;
    withdraw("run", "table");
    this.#editor.mark(mistake, "warnings" in outcome ? outcome.warnings : []);
    showMistakeInLink(mistake);
    this.#onRead(scene, "title" in outcome ? outcome : undefined);
    return mistake;
  }
}
