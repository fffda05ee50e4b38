// Plays each game with the keys and the mouse. The test makes the frames, so a slow machine plays alike.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, origin, screenshot } from "./harness.js";

async function openGame(t, name) {
  const page = await newPage(t, { viewport: { width: 900, height: 760 } });
  await page.goto(`${origin}/examples/${name}/index.html`);
  await page.waitForFunction("window.frameCount > 0");
  await page.evaluate(`
    noLoop();
    randomSeed(1);
    start();
    world.update = () => world.step();
    // A click changes nothing in a sketch that has stopped.
    p5.instance.isLooping = () => true;
  `);
  const corner = await page.locator("canvas").boundingBox();
  const game = {
    keyboard: page.keyboard,
    mouse: page.mouse,
    read: (code) => page.evaluate(code),
    point: (x, y) => page.mouse.move(corner.x + x, corner.y + y),
    play: (frames) => page.evaluate(`for (let i = 0; i < ${frames}; i++) redraw()`),
    async playUntil(condition, most = 1200) {
      await page.evaluate(`for (let i = 0; i < ${most} && !(${condition}); i++) redraw()`);
      assert.ok(await page.evaluate(condition), condition);
    },
    async hold(key, condition) {
      await page.keyboard.down(key);
      await game.playUntil(condition);
      await page.keyboard.up(key);
    },
    async finish() {
      await screenshot(page, `game-${name}`);
      assert.deepEqual(await page.evaluate("world.warnings"), []);
    },
  };
  return game;
}

test("pinball: the plunger launches, bumpers score, a flipper hits, and the drain ends it", async (t) => {
  const game = await openGame(t, "pinball");
  const launch = async () => {
    await game.play(60);
    await game.hold("ArrowDown", "plunger.offset > 49");
    await game.playUntil("ball.position.x < 400");
  };
  await launch();
  await game.playUntil("balls === 2", 6000);

  await game.read("ball.position = [100, 570]");
  await game.playUntil("ball.position.x > 175");
  await game.hold("ArrowLeft", "ball.velocity.y < -700");
  await game.playUntil("ball.position.y < 450");
  await game.finish();
  await game.playUntil("balls === 1", 6000);
  await launch();
  await game.playUntil("!ball.exists && score > 0", 6000);
});

test("slingshot: only the stone can be taken, and it knocks out a target", async (t) => {
  const game = await openGame(t, "slingshot");
  await game.play(30);
  await game.point(520, 422);
  await game.mouse.down();
  assert.equal(await game.read("world.grabbed.length"), 0);
  await game.mouse.up();

  await game.point(150, 380);
  await game.mouse.down();
  await game.point(50, 415);
  await game.play(30);
  await game.mouse.up();
  await game.playUntil("stones === 4");
  await game.playUntil("targets.some(({ exists }) => !exists)", 300);
  await game.play(20);
  await game.finish();
  assert.equal(await game.read("stone.links.length"), 2);
});

test("merging fruit: no two of a kind stay together, and a full box ends the game", async (t) => {
  const game = await openGame(t, "merging-fruit");
  for (let drop = 0; drop < 50; drop++) {
    await game.play(25);
    await game.point(40 + ((drop * 137) % 340), 200);
    await game.mouse.down();
    await game.mouse.up();
  }
  await game.play(200);
  const twins = `world.bodies.filter(({ kind, contacts }) =>
    contacts.some(({ other }) => other.body?.kind === kind)).length`;
  assert.equal(await game.read(twins), 0);
  assert.ok(await game.read("score > 100 && !over && world.bodies.some(({ kind }) => kind > 3)"));
  await game.finish();

  await game.read(
    "for (let i = 0; i < 40; i++) addFruit(3, [60 + 100 * (i % 4), 100]), world.bodies.at(-1).kind = -i",
  );
  await game.playUntil("over");
});

test("platformer: every coin can be reached, and lava sends the player back", async (t) => {
  const game = await openGame(t, "platformer");
  const jump = async (key, condition) => {
    await game.keyboard.press("ArrowUp");
    await game.play(2);
    if (key) await game.hold(key, condition);
    await game.playUntil("isOnGround()");
  };
  await game.playUntil("isOnGround()");
  await game.hold("ArrowRight", "player.position.y > 450");
  await game.playUntil("player.position.x < 100 && isOnGround()");

  await game.read("var lift = world.bodies[1]");
  await game.hold("ArrowRight", "player.position.x > 170");
  await game.playUntil("lift.position.x < 290 && lift.velocity.x < 0");
  await jump("ArrowRight", "player.position.x > 250");
  await game.playUntil("player.position.x > 380");
  await jump("ArrowRight", "player.position.x > 420");
  await game.hold("ArrowRight", "player.position.x > lift.position.x + 20");
  await game.playUntil("lift.position.x > 495");
  await jump("ArrowRight", "player.position.x > 620");
  await game.hold("ArrowRight", "player.position.x > 745");
  await jump();
  await game.hold("ArrowLeft", "player.position.x < 675");
  await jump("ArrowLeft", "player.position.x < 570");
  await game.finish();
  await game.hold("ArrowLeft", "player.position.x < 365");
  await jump("ArrowLeft", "player.position.x < 250");
  await game.hold("ArrowLeft", "player.position.x < 160");
  await jump();
  assert.equal(await game.read("coins"), 0);
});
