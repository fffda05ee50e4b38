// The message at the top of the page.
import { button, element, setText } from "./page.js";

/** What a message is about. It is withdrawn when that changes. */
type Subject = "link" | "run" | "table";

let shown: Subject | undefined;

/** Shows a message until it is dismissed, replaced or withdrawn. */
export function notify(subject: Subject, message: string): void {
  shown = subject;
  element("notice", HTMLElement).hidden = false;
  setText("notice-text", message);
}

function dismiss(): void {
  shown = undefined;
  element("notice", HTMLElement).hidden = true;
  setText("notice-text", "");
}

export function withdraw(...subjects: Subject[]): void {
  if (shown && subjects.includes(shown)) dismiss();
}

button("dismiss").onclick = dismiss;
