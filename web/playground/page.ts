// Small things that every part of the page needs.
import type { Mistake } from "./worker/service.js";

/** The element of index.html that has this id. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const button = (id: string) => element(id, HTMLButtonElement);

/** Text only ever enters the page this way, so none of it can become markup. */
export function setText(target: string | Element, text: string): void {
  const node = typeof target === "string" ? element(target, HTMLElement) : target;
  // A screen reader would repeat a status that is set again.
  if (node.textContent !== text) node.textContent = text;
}

/** For a button whose second click would undo its first, or land on something new. */
export function onSingleClick(control: HTMLButtonElement, action: () => unknown): void {
  control.onclick = ({ detail }) => {
    if (detail < 2) action();
  };
}

export const describe = ({ line, message }: Mistake) => `Line ${line}: ${message}`;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

export const counted = (count: number, one: string, many: string) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
