// The tables of `carom run`: the same columns, and the same text for the same run.
import type { World } from "../../src/index.js";
import { Run, type Script } from "./run.js";

/** What a spreadsheet holds. */
const MOST_ROWS = 1_000_000;

const cell = (number: number) => (Object.is(number, -0) ? "-0" : String(number));
const row = (...numbers: number[]) => `${numbers.map(cell).join()}\n`;

function textCell(text: string): string {
  // A spreadsheet would run these as formulas, and some trim spaces first.
  const guarded = /^ *[=+\-@\t\r\n]/.test(text) ? `'${text}` : text;
  // Where the comma is the decimal mark, spreadsheets split at semicolons or tabs.
  return /[,;\t"\r\n]/.test(text) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

const TABLES = {
  bodies: {
    header: "time,body,x,y,vx,vy,angle,spin\n",
    rowCount: (script: Script) => script.bodySteps,
    rows: ({ time, bodies }: World) =>
      bodies
        .map(({ name, number, position, velocity, angle, spin }) => {
          const numbers = row(position.x, position.y, velocity.x, velocity.y, angle, spin);
          return `${cell(time)},${textCell(name || String(number))},${numbers}`;
        })
        .join(""),
  },
  energy: {
    header:
      "time,kinetic,potential,total,added," +
      "lost_impacts,lost_friction,lost_drag,lost_damping,lost_breaks,error\n",
    rowCount: (script: Script) => script.steps + 1,
    rows: ({ time, energy: { kinetic, potential, added, lost, error } }: World) => {
      const losses = [lost.impacts, lost.friction, lost.drag, lost.damping, lost.breaks];
      return row(time, kinetic, potential, kinetic + potential, added, ...losses, error);
    },
  },
};

export type TableName = keyof typeof TABLES;

/** Repeats a run, so none has to be recorded. If it is too long, only `every` Nth step gets rows. */
export function tabulate(name: TableName, script: Script): { file: Blob; every: number } {
  const { header, rowCount, rows } = TABLES[name];
  const every = Math.max(1, Math.ceil(rowCount(script) / MOST_ROWS));
  const run = new Run(script.text);
  // Excel needs a byte-order mark to read UTF-8, but it trips simpler tools.
  const marked = name === "bodies" && run.world.bodies.some((body) => /\P{ASCII}/u.test(body.name));
  const parts = [marked ? "\uFEFF" : "", header, rows(run.world)];

  let next = 0;
  for (let step = 1; step <= script.steps; step++) {
    for (; script.actions.at(next)?.step === step - 1; next++) {
      run.act(script.actions[next].action, script.actions[next].running);
    }
    run.step();
    if (step % every === 0) parts.push(rows(run.world));
  }
  return { file: new Blob(parts, { type: "text/csv" }), every };
}
