// Drag brings the discs to a stop, and never reverses them. A button starts again with each law.
const laws = {
  "Table top": { constant: 36 }, // Each disc comes to a full stop.
  Honey: { linear: 0.5 }, // Speed fades, but never quite ends.
  Air: { quadratic: 0.004 }, // The fastest lose the most.
};
let world;

function setup() {
  createCanvas(800, 600);
  for (const name in laws) createButton(name).mousePressed(() => start(name));
  start("Table top");
}

function start(name) {
  world = createWorld({ title: name, overlays: { velocity: true } });
  world.scatter({ count: 40, radius: [10, 30], speed: [60, 240] });
  world.addDrag(laws[name]);
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
