// Every name of version 1 of the p5.js add-on, from the classic script. It throws if one fails it.
let world, layer;

function check(holds, what) {
  if (!holds) throw new Error(`It is not so that ${what}`);
}

const isRed = (canvas, x, y) => `${canvas.get(x, y)}` === "255,0,0,255";

function setup() {
  createCanvas(200, 100);
  layer = createGraphics(200, 100);
  Carom.install(p5); // The script has done that already, so it changes nothing.
  world = createWorld({ view: [0, 0, 100, 50] }, { seed: 2 }).copy();
  check(world instanceof Carom.World && world.size.x === 200, "a world is the canvas's size");
  check(world.draggable, "a world starts out draggable");
  world.draggable = false;
  world.addDisc({ position: createVector(20, 25), velocity: [60, 0], color: color(255, 0, 0) });
}

function draw() {
  noLoop();
  background(0);
  check(world.update(0.25) === 15, "a quarter of a second is 15 steps");
  world.draw(layer, 1);
  check(isRed(layer, 35, 25) && !isRed(window, 35, 25), "it draws on a layer");
  world.applyView();
  world.draw();
  check(isRed(window, 70, 50), "the view fills the canvas");
  window.passed = true;
}
