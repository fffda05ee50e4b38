import { pack } from "./link.js";
import { notify } from "./notice.js";
import { button, describe, element, messageOf, setText } from "./page.js";
import type { Mistake } from "./worker/service.js";

/** The dialog may be open already, since a text is judged only after a pause in typing. */
export function showMistakeInLink(mistake: Mistake | undefined): void {
  const warning = "The text has a mistake, so the link's scene will not run.";
  setText("link-mistake", mistake ? `${warning} ${describe(mistake)}` : "");
}

/** Makes the Share button show a link that holds the present `text`. */
export function offerSharing(text: () => string): void {
  const dialog = element("sharing", HTMLDialogElement);
  const field = element("link", HTMLInputElement);

  button("share").onclick = async () => {
    try {
      field.value = new URL(`#${await pack(text())}`, location.href).href;
    } catch (error) {
      notify("link", messageOf(error));
      return;
    }
    setText("copied", "");
    dialog.showModal();
    field.select();
    field.scrollLeft = 0;
  };

  button("copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      setText("copied", "Copied.");
    } catch {
      field.select();
      setText("copied", "The browser refused. Copy the selected link yourself.");
    }
  };

  button("close").onclick = () => {
    dialog.close();
  };
}
