// The tables of `carom run`, for a run in the playground.
import { Run, type Script } from "./run.js";

/** What a spreadsheet holds. */
const MOST_ROWS = 1_000_000;

const TABLES = {
  bodies: { table: "trace", rowCount: (script: Script) => script.bodySteps },
  momenta: { table: "momenta", rowCount: (script: Script) => script.bodySteps },
  collisions: { table: "collisions", rowCount: (script: Script) => script.impacts },
  energy: { table: "ledger", rowCount: (script: Script) => script.steps + 1 },
  joints: { table: "joints", rowCount: (script: Script) => script.jointSteps },
} as const;

export type TableName = keyof typeof TABLES;

/** Repeats a run, so none has to be recorded. If it is too long, only `every` Nth step gets rows. */
export function tabulate(name: TableName, script: Script): { file: Blob; every: number } {
  const { table, rowCount } = TABLES[name];
  const every = Math.max(1, Math.ceil(rowCount(script) / MOST_ROWS));
  const run = Run.of(script.text);
  const parts = [run.world.tablePart(table, "header")];

  for (let step = 0; step <= script.steps; step++) {
    // Rows come after the user's actions, so that they hold what the next step starts from.
    run.follow(script, step);
    const isKept = step % every === 0;
    // That of collisions learns the names of bodies from every step.
    if (!isKept && table !== "collisions") continue;
    const rows = run.world.tablePart(table, "rows");
    if (isKept) parts.push(rows);
  }
  return { file: new Blob(parts, { type: "text/csv" }), every };
}
