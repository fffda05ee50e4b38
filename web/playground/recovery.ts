// A scene can ask for more memory than a phone has, which ends the whole tab. The reload that
// follows must not start the same scene again.
import { attempt } from "./drafts.js";

/** It is set while the page shows, so only a crash leaves it behind. */
const KEY = "carom:showing";

/** Returns whether the last page in this tab crashed. */
export function watchForCrashes(): boolean {
  const crashed = !!attempt(() => sessionStorage.getItem(KEY));
  const note = (showing: boolean) => {
    attempt(() => {
      sessionStorage.setItem(KEY, showing ? "yes" : "");
    });
  };
  note(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    note(!document.hidden);
  });
  addEventListener("pagehide", () => {
    note(false);
  });
  return crashed;
}
