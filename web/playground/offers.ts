import type { Draft } from "./drafts.js";
import { element, onSingleClick, setText } from "./page.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Above the editor, a line for each draft of the scene that it does not show. */
export class Offers {
  readonly #list = element("offers", HTMLElement);
  readonly #onOpen: (draft: Draft) => void;

  constructor(onOpen: (draft: Draft) => void) {
    this.#onOpen = onOpen;
  }

  show(drafts: Draft[]): void {
    // Lines are reused, so that a button keeps the focus.
    const lines = this.#list.children;
    while (lines.length > drafts.length) this.#list.lastElementChild?.remove();
    while (lines.length < drafts.length) {
      this.#list.append(element("offer", HTMLTemplateElement).content.cloneNode(true));
    }
    drafts.forEach((draft, i) => {
      const [words, control] = lines[i].children;
      setText(
        words,
        draft.time ? `Your draft of ${DATE.format(draft.time)}` : "Your earlier draft",
      );
      onSingleClick(control as HTMLButtonElement, () => {
        this.#onOpen(draft);
      });
    });
  }
}
