// No edit or link is lost in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, screenshot } from "./harness.js";
import {
  address,
  button,
  editor,
  linkTo,
  PAUSED,
  pausedSpring,
  type,
  waitForCount,
} from "./playground-page.js";

const discs = (count) => `{ scatter: [{ count: ${count} }] }`;
const shows = (page, count) => waitForCount(page, `${count} bodies`);
const card = (page, name) => page.getByRole("radio", { name, exact: true });

async function edit(page, count) {
  await type(page, discs(count));
  await shows(page, count);
}

async function anotherTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Waits until just so many drafts are offered. */
const offers = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll("#offers li").length === count, count);

test("two tabs on one scene each keep their draft, and offer the other's", async (t) => {
  const first = await pausedSpring(t);
  const second = await anotherTab(first, address("spring"));
  await waitForCount(second, "1 body");
  await edit(first, 2);
  await edit(second, 3);
  await edit(first, 4);
  for (const [tab, count] of [
    [first, 4],
    [second, 3],
  ]) {
    await tab.reload();
    await shows(tab, count);
    await offers(tab, 1);
    await tab.close();
  }

  const later = await anotherTab(first, address("spring"));
  await shows(later, 4);
  await screenshot(later, "playground-drafts");
  await button(later, "Open draft").click();
  await shows(later, 3);
  await button(later, "Revert").click();
  await waitForCount(later, "1 body");
  await button(later, "Open draft").click();
  await shows(later, 4);
  await offers(later, 0);
});

test("a tab that takes up another's draft replaces it only if that tab is closed", async (t) => {
  const first = await pausedSpring(t);
  await edit(first, 2);
  const second = await anotherTab(first, address("spring"));
  await shows(second, 2);
  await edit(second, 3);
  await offers(second, 1);
  await first.close();
  await second.close();

  const third = await anotherTab(first, address("spring"));
  await shows(third, 3);
  await edit(third, 4);
  await button(third, "Open draft").click(); // It fails if there are two.
  await shows(third, 2);
});

test("a tab that was away has its draft when it comes back", async (t) => {
  const first = await pausedSpring(t);
  await edit(first, 2);
  await first.goto("about:blank");
  const second = await anotherTab(first, address("spring"));
  await shows(second, 2);
  await edit(second, 3);
  await first.goto(address("spring"));
  await shows(first, 2);
  await offers(second, 1);
});

test("a link shows its own scene and offers the draft, which a reload keeps", async (t) => {
  const page = await newPage(t, PAUSED);
  const link = linkTo(discs(2));
  await page.goto(link);
  await shows(page, 2);
  await edit(page, 3);
  await page.reload();
  await shows(page, 3);

  const other = await anotherTab(page, link);
  await shows(other, 2);
  await offers(other, 1);

  await page.goto(link);
  await shows(page, 2);
  await edit(page, 4);
  await button(page, "Open draft").click();
  await shows(page, 3);
});

test("a link's card stays, with its title, until it is removed", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.goto(linkTo('{ title: "Homework", scatter: [{ count: 2 }] }'));
  await shows(page, 2);
  await card(page, "Spring").check();
  await waitForCount(page, "1 body");
  await page.reload();
  await card(page, "Homework").check();
  await shows(page, 2);

  await button(page, "Remove card").click();
  await shows(page, 15);
  await page.reload();
  await shows(page, 15);
  assert.equal(await card(page, "Homework").count(), 0);
  await page.goBack();
  await shows(page, 2);
});

test("the drafts and links of version 0.1 open whole", async (t) => {
  const text = (count) => `// Für dich 🎱\n${discs(count)}`;
  const id = "scene=eJzT11dwO7ynSCElMzlD4cP8vo1c1QrFyYklJalFVgrR1QrJ-aV5JVYKRgq1sQq1AI3rEJM"; // As 0.1 packed text(2).
  const page = await newPage(t, PAUSED);
  const holds = async (count) => {
    await shows(page, count);
    assert.equal(await editor(page).innerText(), text(count));
  };
  await page.goto(address());
  await page.evaluate((stored) => void Object.assign(localStorage, stored), {
    "carom:draft:spring": text(3),
    [`carom:draft:${id}`]: text(4),
  });
  await page.reload();
  await card(page, "From a link edited").check();
  await holds(4);
  await card(page, "Spring edited").check();
  await holds(3);
  await edit(page, 5);
  await offers(page, 0);

  await page.goto(address(id));
  await holds(2);
  await button(page, "Open draft").click();
  await holds(4);
});

test("with storage switched off, edits last while the page does", async (t) => {
  const page = await newPage(t, PAUSED);
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await page.goto(address("spring"));
  await waitForCount(page, "1 body");
  await edit(page, 2);
  await edit(page, 3);
  await card(page, "Billiards").check();
  await shows(page, 15);
  await card(page, "Spring edited").check();
  await shows(page, 3);
  await offers(page, 0);
});

test("a draft that no longer fits the storage leaves the saved one, and holds the page", async (t) => {
  const page = await pausedSpring(t);
  await edit(page, 2);
  const asksBeforeClosing = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(!(await asksBeforeClosing()));
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await edit(page, 3);
  await edit(page, 4);
  assert.ok(await asksBeforeClosing());
  await shows(await anotherTab(page, address("spring")), 2);
});
