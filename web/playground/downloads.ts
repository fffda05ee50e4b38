import { Engine, Stopped } from "./engine.js";
import { notify, withdraw } from "./notice.js";
import { button, messageOf, onSingleClick, setText } from "./page.js";
import type { Script } from "./worker/run.js";
import type { TableName } from "./worker/tables.js";

/** In milliseconds. A browser may ask where to save before it reads the file. */
const LIFE_OF_A_FILE = 300_000;

export function save(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, LIFE_OF_A_FILE);
}

/** Makes a button save a table of the run so far. It has an engine to itself, and can cancel. */
export function offerTable(
  table: TableName,
  script: () => Promise<Script | undefined>,
  stem: () => string,
): void {
  const control = button(`${table}-csv`);
  const label = control.textContent;
  let engine: Engine | undefined;

  const finish = () => {
    engine?.stop();
    engine = undefined;
    setText(control, label);
  };

  onSingleClick(control, async () => {
    if (engine) {
      finish();
      notify("table", "The table was cancelled, so nothing was saved.");
      return;
    }
    const own = (engine = new Engine());
    const name = `${stem()}-${table}.csv`;
    withdraw("table");
    setText(control, "Cancel");
    try {
      const run = await script();
      if (engine !== own) return;
      if (!run) throw new Error("no scene is running");
      const { file, every } = await own.call("tabulate", table, run);
      save(file, name);
      if (every > 1) notify("table", `To fit a spreadsheet, the table has one step in ${every}.`);
    } catch (error) {
      if (!(error instanceof Stopped))
        notify("table", `There is no table to save: ${messageOf(error)}.`);
    } finally {
      if (engine === own) finish();
    }
  });
}
