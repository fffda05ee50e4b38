// Small edits of a scene's text, which leave its comments, formulas and layout as they are.
import { parse, type MemberNode, type ObjectNode, type ValueNode } from "@humanwhocodes/momoa";

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export type Literal = number | boolean | string | null;

/** Keys from the root inward, such as ["overlays", "grid"]. */
export type Path = readonly string[];

function rangeOf({ range }: MemberNode | ValueNode): Pick<Edit, "from" | "to"> {
  const [from, to] = range as [number, number];
  return { from, to };
}

/** As in the engine, keys ignore letter case and underscores, but "m" and "M" are two parameters. */
function memberOf({ members }: ObjectNode, key: string): MemberNode | undefined {
  const nameOf = ({ name }: MemberNode) => (name.type === "String" ? name.value : name.name);
  const plain = (name: string) => name.toLowerCase().replaceAll("_", "");
  return (
    members.find((member) => nameOf(member) === key) ??
    members.find((member) => plain(nameOf(member)) === plain(key))
  );
}

/** The members along a path, as far as the text has them. Throws if it is not JSON5. */
function walk(text: string, path: Path): { root: ValueNode; members: MemberNode[] } {
  const root = parse(text, { mode: "json5", ranges: true }).body;
  const members: MemberNode[] = [];
  for (const key of path) {
    const holder = members.at(-1)?.value ?? root;
    const member = holder.type === "Object" && memberOf(holder, key);
    if (!member) break;
    members.push(member);
  }
  return { root, members };
}

const spell = (path: Path, value: Literal): string =>
  path.length > 0 ? `{ ${path[0]}: ${spell(path.slice(1), value)} }` : JSON.stringify(value);

const spaceAt = (text: string, at: number) => /^\s*/.exec(text.slice(at))?.[0] ?? "";

/** A key that is new goes first in its object, spaced like what was first. */
export function setKey(text: string, path: Path, value: Literal): Edit {
  const { root, members } = walk(text, path);
  const node = members.at(-1)?.value ?? root;
  const rest = path.slice(members.length);
  if (rest.length === 0 || node.type !== "Object") {
    return { ...rangeOf(node), insert: spell(rest, value) };
  }
  const from = rangeOf(node).from + 1;
  const insert = `${spaceAt(text, from)}${rest[0]}: ${spell(rest.slice(1), value)},`;
  return { from, to: from, insert };
}

/** Gives a key its default. It undoes the insertion of `setKey`, and otherwise sets the `value`. */
export function resetKey(text: string, path: Path, value: Literal): Edit {
  const { root, members } = walk(text, path);
  if (members.length < path.length) return { from: 0, to: 0, insert: "" };
  const holders = [root, ...members.map((member) => member.value)] as ObjectNode[];
  // An object goes with its only key, unless it holds a comment too.
  const goesToo = (holder: ObjectNode) =>
    holder.members.length === 1 && !text.slice(...(holder.range ?? [])).includes("/");
  let depth = members.length - 1;
  while (depth > 0 && goesToo(holders[depth])) depth--;

  const { from, to } = rangeOf(members[depth]);
  if (text[to] !== ",") return setKey(text, path, value);
  const space = spaceAt(text, to + 1);
  const before = text.slice(0, from).trimEnd();
  // The space before it goes with it, unless that ends a comment.
  const isAfterCode = !before.slice(before.lastIndexOf("\n") + 1).includes("//");
  return isAfterCode
    ? { from: before.length, to: to + 1, insert: "" }
    : { from, to: to + 1 + space.length, insert: "" };
}
