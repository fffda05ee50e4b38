// 20,000 discs: a hot gas mixes with a cold one. world.draw() paints them all in one picture.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld();
  const gas = { count: 10000, radius: 1.2 };
  world.scatter({ ...gas, speed: 80, region: [0, 0, 400, 600], color: "#ff7a6b" });
  world.scatter({ ...gas, speed: 10, region: [400, 0, 400, 600], color: "#4ec4e6" });
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
