import type { Draft } from "./drafts.js";
import { element, onSingleClick, setText, showRows } from "./page.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Above the editor, a line for each draft of the scene that it does not show. */
export class Offers {
  readonly #list = element("offers", HTMLElement);
  readonly #onOpen: (draft: Draft) => void;

  constructor(onOpen: (draft: Draft) => void) {
    this.#onOpen = onOpen;
  }

  show(drafts: Draft[]): void {
    showRows(this.#list, "offer", drafts, (line, draft) => {
      const [words, control] = line.children;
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
