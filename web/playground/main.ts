// Ties the parts of the page together. A scene's id is the fragment of its address: the name of one
// in the gallery, or a link's packed text.
import { offerTable } from "./downloads.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { resetKey, setKey } from "./edits.js";
import { Gallery } from "./gallery.js";
import { LessonPanel } from "./lesson.js";
import { holdsScene, unpack } from "./link.js";
import { notify, withdraw } from "./notice.js";
import { Offers } from "./offers.js";
import { actAsMenu, button, element, messageOf, onSingleClick } from "./page.js";
import { Player } from "./player.js";
import { watchForCrashes } from "./recovery.js";
import { Runner, type Scene } from "./runner.js";
import { offerSharing } from "./sharing.js";
import { attempt, Store } from "./store.js";
import { Switches, type Setting } from "./switches.js";
import type { Lesson, Look } from "./worker/lesson.js";
import { offerPictures } from "./worksheet.js";

/** The bundler puts the gallery here, as names and texts, each with the heading that it is under. */
declare const SCENES: [name: string, text: string, section: string][];

/** The state of a history entry that the page has shown. One that was just followed has none. */
const SEEN = "seen";

const scenes = new Map(SCENES.map(([name, text]) => [name, text]));
const [[firstScene]] = SCENES;
const drafts = new Drafts();
/** The titles of the links that were opened, by id. */
const links = new Store("localStorage", "link");
const player = new Player();
const gallery = new Gallery((id) => void open(id));
const editor = new Editor(edit);
const runner = new Runner(player, editor, showLesson);
const panel = new LessonPanel((name, value) => {
  change([{ path: ["parameters", name, "value"], value, isDefault: false }]);
});
const switches = new Switches(change);
const offers = new Offers((draft) => {
  if (!current) return;
  showText(current, drafts.show(current.id, draft));
  void runner.start(current);
});
const crashed = watchForCrashes();

let current: Scene | undefined;
let wanted: string | undefined;

async function textOf(id: string): Promise<string> {
  const text = holdsScene(id) ? await unpack(id) : scenes.get(id);
  if (text === undefined) throw new Error(`The gallery has no scene called “${id.slice(0, 60)}”.`);
  // The editor would change any other line ends, and that would count as an edit.
  return text.replace(/\r\n?/g, "\n");
}

/** A link that was just `followed` shows the text that it holds, whatever drafts there are. */
async function open(id: string, followed = false): Promise<void> {
  wanted = id;
  let original: string;
  try {
    original = await textOf(id);
  } catch (error) {
    if (wanted !== id) return;
    if (current) history.replaceState(SEEN, "", `#${current.id}`);
    else void open(firstScene);
    notify("link", messageOf(error));
    return;
  }
  const waits = !current && (await crashed);
  if (wanted !== id) return;

  if (current) withdraw("link");
  current = { id, original };
  history.replaceState(SEEN, "", `#${id}`);
  if (holdsScene(id)) links.set(id, links.get(id) ?? "");
  showText(current, followed ? drafts.show(id, undefined) : drafts.resume(id));
  gallery.select(id);
  if (waits) notify("run", "The page stopped last time, so this scene waits. Restart runs it.");
  else void runner.start(current);
}

function openAddress(): void {
  const id = location.hash.slice(1) || firstScene;
  void open(id, holdsScene(id) && history.state !== SEEN);
}

function showText(scene: Scene, draft: string | undefined): void {
  editor.open(draft ?? scene.original);
  for (const part of [runner, panel, switches]) part.clear();
  showKept();
}

function edit(text: string): void {
  if (!current) return;
  drafts.edit(current.id, text === current.original ? undefined : text);
  withdraw("link");
  showKept();
  runner.runAfterTyping(current);
}

/** A control edits the text, so what it sets is kept, shared and undone like anything typed. */
function change(settings: Setting[], look?: Look): void {
  if (!current) return;
  const before = editor.text;
  for (const { path, value, isDefault } of settings) {
    const edit = attempt(() => (isDefault ? resetKey : setKey)(editor.text, path, value));
    if (!edit) {
      notify("run", "Sliders and switches change the text, so mend its mistake first.");
      return;
    }
    editor.apply(edit);
  }
  if (look) runner.restyle(current, before, look);
  else void runner.run(current);
}

function showLesson({ id }: Scene, lesson: Lesson | undefined): void {
  if (lesson) for (const part of [panel, switches]) part.show(lesson);
  const title = lesson?.title.slice(0, 80);
  document.title = title ? `${title} · Carom playground` : "Carom playground";
  if (!title || !holdsScene(id)) return;
  links.set(id, title);
  showKept();
}

/** Brings the page into line with the drafts and links, which other tabs change too. */
function showKept(): void {
  const edited = new Set(drafts.all().map(({ scene }) => scene));
  const ids = [...links.keys(), ...edited, current?.id ?? ""].filter(holdsScene);
  gallery.showLinks(new Map(ids.map((id) => [id, links.get(id) ?? ""])));
  gallery.showEdited(edited);
  if (!current) return;
  offers.show(drafts.others(current.id));
  const isOriginal = editor.text === current.original;
  element("edited", HTMLElement).hidden = isOriginal;
  button("revert").disabled = isOriginal;
  button("remove").hidden = !holdsScene(current.id) || edited.has(current.id);
}

for (const [name, text, section] of SCENES) {
  gallery.add(section, name, name[0].toUpperCase() + name.slice(1).replaceAll("-", " "), text);
}

button("revert").onclick = () => {
  if (current) editor.replace(current.original);
  editor.focus();
};
onSingleClick(button("remove"), () => {
  if (current) links.delete(current.id);
  // As a new entry in the history, so that Back undoes it.
  location.hash = firstScene;
});
button("restart").onclick = () => {
  if (current) void runner.start(current);
};
offerSharing(() => editor.text);
const stem = () => (current && scenes.has(current.id) ? current.id : "scene");
offerPictures(player, stem);
document.querySelectorAll("details").forEach(actAsMenu);
for (const table of ["energy", "bodies", "momenta", "collisions", "joints"] as const) {
  offerTable(table, () => player.script(), stem);
}

addEventListener("beforeunload", (event) => {
  if (!drafts.allSaved) event.preventDefault();
});
addEventListener("storage", showKept);
addEventListener("pageshow", showKept);
// Unlike hashchange, it also comes when the present link is followed again.
addEventListener("popstate", openAddress);
openAddress();
