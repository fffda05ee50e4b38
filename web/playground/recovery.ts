// A scene can ask for more memory than a phone has, which ends the whole tab. The reload that
// follows must not start the same scene again.
import { attempt } from "./store.js";

/** It holds the page's name while the page shows. A crash leaves it, and a duplicate copies it. */
const KEY = "carom:showing";
/** In milliseconds. A page that does not answer within it is taken for dead. */
const PATIENCE = 1500;

const channelOf = (page: string) => attempt(() => new BroadcastChannel(`carom:page:${page}`));

/** By a message and not by a lock, which pages served over plain HTTP cannot have. */
function isAlive(page: string): Promise<boolean> {
  return new Promise((resolve) => {
    const channel = channelOf(page);
    channel?.addEventListener("message", ({ data }) => {
      if (data === "here") resolve(true);
    });
    channel?.postMessage("there?");
    setTimeout(() => {
      channel?.close();
      resolve(false);
    }, PATIENCE);
  });
}

/** Returns whether the last page in this tab crashed. */
export async function watchForCrashes(): Promise<boolean> {
  const last = attempt(() => sessionStorage.getItem(KEY));
  const name = String(Math.random());
  const channel = channelOf(name);
  channel?.addEventListener("message", () => {
    channel.postMessage("here");
  });

  const note = (showing: boolean) => {
    attempt(() => {
      sessionStorage.setItem(KEY, showing ? name : "");
    });
  };
  note(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    note(!document.hidden);
  });
  addEventListener("pagehide", () => {
    note(false);
  });
  return !!last && !(await isAlive(last));
}
