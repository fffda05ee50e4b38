import { Engine } from "./engine.js";
import { holdsScene } from "./link.js";
import { element, setText } from "./page.js";

/** In CSS pixels. */
const WIDEST_CARD = 132;
/** Marks are drawn finer than in a full picture. */
const PEN = 0.6;

interface Card {
  label: HTMLElement;
  input: HTMLInputElement;
  canvas: HTMLCanvasElement;
  name: Element;
  edited: HTMLElement;
}

/** A card for each scene. They are radio buttons: one stop for Tab, and the arrows go through them. */
export class Gallery {
  readonly #list = element("gallery", HTMLElement);
  readonly #cards = new Map<string, Card>();
  readonly #painter = new Engine();
  /** The scene for each picture that is still blank. It is run once its card comes into view. */
  readonly #unpainted = new Map<HTMLCanvasElement, string>();
  #section = "";
  readonly #inView = new Set<Element>();
  readonly #watcher = new IntersectionObserver((sightings) => {
    for (const { isIntersecting, target } of sightings) {
      if (isIntersecting) this.#inView.add(target);
      else this.#inView.delete(target);
    }
    void this.#paint();
  });

  constructor(onPick: (id: string) => void) {
    this.#list.onchange = ({ target }) => {
      onPick((target as HTMLInputElement).value);
    };
  }

  /** A scene of the gallery. Its card has a picture. Those of a section must come in a row. */
  add(section: string, id: string, name: string, text: string): void {
    if (section !== this.#section) {
      setText(this.#list.appendChild(document.createElement("h2")), (this.#section = section));
    }
    const { label, canvas } = this.#make(id, name);
    this.#list.append(label);
    this.#unpainted.set(canvas, text);
    this.#watcher.observe(canvas);
  }

  /** Leaves a card for just these links, before all others. `titles` is by id. */
  showLinks(titles: Map<string, string>): void {
    for (const [id, { label }] of this.#cards) {
      if (!holdsScene(id) || titles.has(id)) continue;
      label.remove();
      this.#cards.delete(id);
    }
    for (const [id, title] of titles) {
      const name = title || "From a link";
      const card = this.#cards.get(id);
      if (card) setText(card.name, name);
      else this.#list.prepend(this.#make(id, name).label);
    }
  }

  showEdited(ids: Set<string>): void {
    for (const [id, { edited }] of this.#cards) edited.hidden = !ids.has(id);
  }

  select(id: string): void {
    const input = this.#cards.get(id)?.input;
    if (!input || input.checked) return;
    input.checked = true;
    // Unlike scrollIntoView, this leaves the page itself where it is.
    const [card, list] = [input.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    this.#list.scrollBy(
      (card.left + card.right - list.left - list.right) / 2,
      (card.top + card.bottom - list.top - list.bottom) / 2,
    );
  }

  #make(id: string, words: string): Card {
    const copy = element("card", HTMLTemplateElement).content.cloneNode(true) as DocumentFragment;
    const [label, input, canvas, name, edited] = copy.querySelectorAll("*") as unknown as [
      HTMLElement,
      HTMLInputElement,
      HTMLCanvasElement,
      HTMLElement,
      HTMLElement,
    ];
    input.value = id;
    setText(name, words);
    const card = { label, input, canvas, name, edited };
    this.#cards.set(id, card);
    return card;
  }

  /** One card at a time, so that those which were only scrolled past cost nothing. */
  async #paint(): Promise<void> {
    for (const [canvas, text] of this.#unpainted) {
      if (this.#painter.busy) return;
      if (!this.#inView.has(canvas)) continue;
      this.#unpainted.delete(canvas);
      const width = Math.round(WIDEST_CARD * devicePixelRatio);
      const size = { width, height: Math.round(0.75 * width), density: PEN * devicePixelRatio };
      const picture = await this.#painter.call("thumbnail", text, size);
      canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
      return this.#paint();
    }
    if (this.#unpainted.size === 0 && !this.#painter.busy) this.#painter.stop();
  }
}
