/** Where storage is switched off, merely naming it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** One kind of entry in the browser's storage. What that refuses lasts as long as the page. */
export class Store {
  readonly #area: Storage | undefined;
  readonly #prefix: string;
  /** Those that storage refused, because it is full or switched off. */
  readonly #unsaved = new Map<string, string>();

  constructor(area: "localStorage" | "sessionStorage", kind: string) {
    this.#area = attempt(() => window[area]);
    this.#prefix = `carom:${kind}:`;
  }

  get allSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  isSaved(key: string): boolean {
    return !this.#unsaved.has(key);
  }

  keys(): string[] {
    const saved = Object.keys(this.#area ?? {})
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return [...new Set([...saved, ...this.#unsaved.keys()])];
  }

  get(key: string): string | undefined {
    return this.#unsaved.get(key) ?? this.#area?.getItem(this.#prefix + key) ?? undefined;
  }

  set(key: string, value: string): void {
    this.#unsaved.set(key, value);
    attempt(() => {
      if (!this.#area) return;
      this.#area.setItem(this.#prefix + key, value);
      this.#unsaved.delete(key);
    });
  }

  delete(key: string): void {
    this.#unsaved.delete(key);
    this.#area?.removeItem(this.#prefix + key);
  }
}
