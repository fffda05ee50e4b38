// The picture as a file, and the lesson on paper.
import { PAPER } from "../src/draw/palette.js";
import { drawChart } from "./chart.js";
import { save } from "./downloads.js";
import { notify, withdraw } from "./notice.js";
import { button, element, messageOf, onSingleClick, setText } from "./page.js";
import type { Player } from "./player.js";
import { showLegend } from "./plot.js";

/** In pixels. The picture is as large as fits. */
const PICTURE = { width: 1600, height: 1600, density: 2 };
/** In CSS pixels, each of `density` pixels. */
const CHART = { width: 680, height: 220, density: 3 };

function offer(id: string, action: () => Promise<void>): void {
  onSingleClick(button(id), async () => {
    withdraw("table");
    try {
      await action();
    } catch (error) {
      notify("table", `There is no picture: ${messageOf(error)}.`);
    }
  });
}

/** What is on show of the lesson, without its controls. So the answer is there only if revealed. */
function copyOfLesson(): Node[] {
  const lesson = element("lesson", HTMLElement);
  if (lesson.hidden) return [];
  const copy = lesson.cloneNode(true) as HTMLElement;
  for (const control of copy.querySelectorAll("button, input")) control.remove();
  for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
  return [...copy.children];
}

function fillWorksheet(player: Player, picture: ImageBitmap): void {
  setText("worksheet-title", player.title);
  const { width, height } = picture;
  Object.assign(element("worksheet-picture", HTMLCanvasElement), { width, height })
    .getContext("2d")
    ?.drawImage(picture, 0, 0);
  element("worksheet-lesson", HTMLElement).replaceChildren(...copyOfLesson());

  const chart = player.plot.chart(PAPER);
  const canvas = element("worksheet-plot", HTMLCanvasElement);
  canvas.width = CHART.width * CHART.density;
  canvas.height = CHART.height * CHART.density;
  const context = canvas.getContext("2d");
  context?.scale(CHART.density, CHART.density);
  if (context && chart) drawChart(context, chart, { ...CHART, ground: PAPER });
  showLegend(element("worksheet-legend", HTMLElement), chart);
}

export function offerPictures(player: Player, stem: () => string): void {
  offer("save-picture", async () => {
    const picture = await player.picture(PICTURE, false);
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    save(await canvas.convertToBlob(), `${stem()}.png`);
  });

  const worksheet = element("worksheet", HTMLElement);
  offer("print", async () => {
    fillWorksheet(player, await player.picture(PICTURE, true));
    worksheet.hidden = false;
    print();
  });
  addEventListener("afterprint", () => (worksheet.hidden = true));
}
