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

/** It closes at a press elsewhere, and at Escape. */
export function actAsMenu(menu: HTMLDetailsElement): void {
  addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target as Node)) menu.open = false;
  });
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
}

export const describe = ({ line, message }: Mistake) => `Line ${line}: ${message}`;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

export const counted = (count: number, one: string, many: string) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Gives a list one copy of a template for each item. Rows are reused, so that they keep the focus. */
export function showRows<Item>(
  list: HTMLElement,
  template: string,
  items: readonly Item[],
  fill: (row: HTMLElement, item: Item) => void,
): void {
  const rows = list.children;
  while (rows.length > items.length) list.lastElementChild?.remove();
  while (rows.length < items.length) {
    // Without the white space around it, which would outlast the row.
    const [row] = element(template, HTMLTemplateElement).content.children;
    list.append(row.cloneNode(true));
  }
  items.forEach((item, i) => {
    fill(rows[i] as HTMLElement, item);
  });
}
