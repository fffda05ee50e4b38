// Rigid discs that never overlap and never slow down, drawn by the sketch itself.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld();
  world.scatter({ count: 40, radius: [10, 30], speed: [60, 240] });
}

function draw() {
  background(30, 30, 40);
  world.update();

  noStroke();
  for (const { position, velocity, radius } of world.bodies) {
    fill(velocity.mag(), 150, 255 - velocity.mag() / 2); // From blue, at rest, to salmon.
    circle(position.x, position.y, 2 * radius);
  }
}
