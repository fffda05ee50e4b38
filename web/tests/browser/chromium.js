import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"];

/** The one on the PATH, or the one that CHROMIUM names. */
export function launchChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath) throw new Error("No chromium is on the PATH. Set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: FLAGS });
}
