/** Asking the engine about this many things takes around a millisecond. */
const LOOKS_IN_A_FRAME = 1000;

/**
 * Facts that no bulk read gives and that seldom change, such as whether a body is fixed. Those of a
 * new thing are right at once. Of a great many, each frame looks again at only some, in turn.
 */
export class Survey<Thing extends object, Facts> {
  readonly #known = new WeakMap<Thing, Facts>();
  #things: readonly Thing[] = [];
  #facts: Facts[] = [];
  #turn = 0;

  of(things: readonly Thing[], lookAt: (thing: Thing) => Facts): Facts[] {
    const look = (thing: Thing) => {
      const facts = lookAt(thing);
      this.#known.set(thing, facts);
      return facts;
    };
    if (things !== this.#things) {
      this.#things = things;
      this.#facts = things.map((thing) => this.#known.get(thing) ?? look(thing));
    }
    for (let left = Math.min(things.length, LOOKS_IN_A_FRAME); left > 0; left--) {
      this.#turn = (this.#turn + 1) % things.length;
      this.#facts[this.#turn] = look(things[this.#turn]);
    }
    return this.#facts;
  }
}
