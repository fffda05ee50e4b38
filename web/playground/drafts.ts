const PREFIX = "carom:draft:";

/**
 * The user's edits, by the id of the scene that they began from. Each has a key of its own in the
 * browser's storage, so tabs on different scenes do not overwrite each other.
 */
export class Drafts {
  /** Those that storage refused, because it is full or switched off. */
  readonly #unsaved = new Map<string, string>();

  get allSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  get(id: string): string | undefined {
    return this.#unsaved.get(id) ?? attempt(() => localStorage.getItem(PREFIX + id)) ?? undefined;
  }

  set(id: string, text: string): void {
    try {
      localStorage.setItem(PREFIX + id, text);
      this.#unsaved.delete(id);
    } catch {
      this.#unsaved.set(id, text);
    }
  }

  delete(id: string): void {
    this.#unsaved.delete(id);
    attempt(() => {
      localStorage.removeItem(PREFIX + id);
    });
  }

  savedIds(): string[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }
}

/** Where storage is switched off, merely naming it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
