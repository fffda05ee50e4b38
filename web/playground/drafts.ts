import { Store } from "./store.js";

export interface Draft {
  key: string;
  /** The id of the scene that it began from. */
  scene: string;
  /** Of its last edit, as `Date.now()` gives it, or 0 if that is not known. */
  time: number;
}

function draftAt(key: string): Draft {
  const [scene, time = "0"] = key.split(" ");
  return { key, scene, time: Number(time) };
}

/**
 * The user's edits. A scene may have several drafts, since several tabs may edit it. An edit never
 * writes over a draft: it stores a new one and deletes the one it grew from. If another tab typed
 * that one, that tab puts it back.
 */
export class Drafts {
  readonly #texts = new Store("localStorage", "draft");
  /** Copies of those that were typed in this tab. */
  readonly #typed = new Store("sessionStorage", "typed");
  /** For each scene, the key of the draft that this tab shows, or "" for the original. */
  readonly #shown = new Store("sessionStorage", "shown");

  constructor() {
    this.#putBack();
    addEventListener("storage", () => {
      this.#putBack();
    });
    // A page that is kept for the Back button hears of no changes meanwhile.
    addEventListener("pageshow", () => {
      this.#putBack();
    });
  }

  get allSaved(): boolean {
    return this.#texts.allSaved;
  }

  /** Newest first. */
  all(): Draft[] {
    return this.#texts
      .keys()
      .map(draftAt)
      .sort((a, b) => b.time - a.time);
  }

  of(scene: string): Draft[] {
    return this.all().filter((draft) => draft.scene === scene);
  }

  /** The scene's drafts that this tab does not show. */
  others(scene: string): Draft[] {
    return this.of(scene).filter(({ key }) => key !== this.#shown.get(scene));
  }

  /** Returns the text that this tab showed last, or else the newest. The original is `undefined`. */
  resume(scene: string): string | undefined {
    const last = this.#shown.get(scene);
    const drafts = last === "" ? [] : this.of(scene);
    return this.show(scene, drafts.find(({ key }) => key === last) ?? drafts.at(0));
  }

  /** Turns to a draft, whose text it returns, or to the original. Nothing is deleted. */
  show(scene: string, draft: Draft | undefined): string | undefined {
    this.#shown.set(scene, draft?.key ?? "");
    return draft && this.#texts.get(draft.key);
  }

  /** What is shown has become `text`, or with `undefined` the original. */
  edit(scene: string, text: string | undefined): void {
    const old = this.#shown.get(scene) ?? "";
    // Later than every other, even if the clock was set back.
    const time = Math.max(Date.now(), (this.all().at(0)?.time ?? 0) + 1);
    const key = text === undefined ? "" : `${scene} ${time}`;
    this.#typed.delete(old);
    if (text !== undefined) {
      this.#texts.set(key, text);
      this.#typed.set(key, text);
    }
    // A saved draft does not give way to one that the storage refused.
    if (this.#texts.isSaved(key) || !this.#texts.isSaved(old)) this.#texts.delete(old);
    this.#shown.set(scene, key);
  }

  #putBack(): void {
    for (const key of this.#typed.keys()) {
      const text = this.#typed.get(key);
      if (text !== undefined && this.#texts.get(key) === undefined) this.#texts.set(key, text);
    }
  }
}
