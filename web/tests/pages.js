// The pages of the manual, taken apart.
import { readdirSync } from "node:fs";

import { inRepository, readText } from "./helpers.js";

const BLOCK = /^```(\w*)\n(.*?)^```$/gms;

const markdownIn = (folder) =>
  readdirSync(inRepository(folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => folder + name);

/** Each has its `path`, its code `blocks`, and the `prose` that is left without them. */
export const pages = ["", "docs/", "web/"].flatMap(markdownIn).map((path) => {
  const text = readText(path);
  const blocks = Array.from(text.matchAll(BLOCK), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    place: `${path}:${text.slice(0, index).split("\n").length}`,
  }));
  return { path, blocks, prose: text.replace(BLOCK, "") };
});

export const page = (wanted) => pages.find(({ path }) => path === wanted);
