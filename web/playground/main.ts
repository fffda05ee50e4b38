// Ties the parts of the page together. A scene's id is the fragment of its address: the name of one
// in the gallery, or a link's packed text.
import { offerTable } from "./downloads.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import { holdsScene, unpack } from "./link.js";
import { button, messageOf, notify } from "./page.js";
import { Player } from "./player.js";
import { watchForCrashes } from "./recovery.js";
import { offerSharing } from "./sharing.js";

/** The bundler puts the gallery here, as names and texts. */
declare const SCENES: [string, string][];

/** In milliseconds: the pause in typing after which the scene starts again. */
const TYPING_PAUSE = 300;
const LINKED = "From a link";

const scenes = new Map(SCENES);
const [[firstScene]] = SCENES;
const drafts = new Drafts();
const player = new Player();
const gallery = new Gallery((id) => void open(id));
const editor = new Editor(edit);

let current: { id: string; original: string } | undefined;
let crashed = watchForCrashes();
let wanted: string | undefined;
let typing: number | undefined;

async function textOf(id: string): Promise<string> {
  const text = holdsScene(id) ? await unpack(id) : scenes.get(id);
  if (text === undefined) throw new Error(`The gallery has no scene called “${id.slice(0, 60)}”.`);
  return text;
}

async function open(id: string): Promise<void> {
  wanted = id;
  let original: string;
  try {
    // The editor would change any other line ends, and that would count as an edit.
    original = (await textOf(id)).replace(/\r\n?/g, "\n");
  } catch (error) {
    if (wanted !== id) return;
    if (current) history.replaceState(null, "", `#${current.id}`);
    else void open(firstScene);
    notify(messageOf(error));
    return;
  }
  if (wanted !== id) return;

  if (current) notify("");
  current = { id, original };
  history.replaceState(null, "", `#${id}`);
  gallery.add(id, LINKED);
  gallery.select(id);
  editor.open(drafts.get(id) ?? original);
  showEdited(editor.text !== original);
  player.clear();
  if (crashed) notify("The page stopped last time, so this scene waits. Restart runs it.");
  else void run();
  crashed = false;
}

function showEdited(edited: boolean): void {
  if (current) gallery.setEdited(current.id, edited);
  button("revert").disabled = !edited;
}

function edit(text: string): void {
  if (!current) return;
  if (text === current.original) drafts.delete(current.id);
  else drafts.set(current.id, text);
  showEdited(text !== current.original);
  clearTimeout(typing);
  typing = setTimeout(() => void run(), TYPING_PAUSE);
}

async function run(): Promise<void> {
  clearTimeout(typing);
  const { text } = editor;
  const outcome = await player.load(text);
  if (!outcome || !current || text !== editor.text) return;
  editor.mark("mistake" in outcome ? outcome.mistake : undefined);
  const title = "title" in outcome ? outcome.title.slice(0, 80) : "";
  if (title && holdsScene(current.id)) gallery.rename(current.id, title);
  document.title = title ? `${title} · Carom playground` : "Carom playground";
}

/** If the text has a mistake, the last one that ran starts again. */
async function restart(): Promise<void> {
  const { text } = player;
  if (text !== undefined && text !== editor.text) await player.load(text);
  await run();
}

function openAddress(): void {
  void open(location.hash.slice(1) || firstScene);
}

for (const [name, text] of scenes) {
  gallery.add(name, name[0].toUpperCase() + name.slice(1).replaceAll("-", " "), text);
}
for (const id of drafts.savedIds()) {
  if (holdsScene(id)) gallery.add(id, LINKED);
  gallery.setEdited(id, true);
}

button("revert").onclick = () => {
  if (current) editor.replace(current.original);
  editor.focus();
};
button("restart").onclick = () => void restart();
button("dismiss").onclick = () => {
  notify("");
};
offerSharing(() => editor.text);
for (const table of ["energy", "bodies"] as const) {
  const stem = () => (current && scenes.has(current.id) ? current.id : "scene");
  offerTable(table, () => player.script(), stem);
}

addEventListener("beforeunload", (event) => {
  if (!drafts.allSaved) event.preventDefault();
});
addEventListener("hashchange", openAddress);
openAddress();
