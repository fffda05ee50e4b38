import { pack } from "./link.js";
import { button, element, messageOf, notify, setText } from "./page.js";

/** Makes the Share button show a link that holds the present `text`. */
export function offerSharing(text: () => string): void {
  const dialog = element("sharing", HTMLDialogElement);
  const field = element("link", HTMLInputElement);

  button("share").onclick = async () => {
    try {
      field.value = new URL(`#${await pack(text())}`, location.href).href;
    } catch (error) {
      notify(messageOf(error));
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
