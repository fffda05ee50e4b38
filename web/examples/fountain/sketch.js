// A particle system: drops that cool, fade and are gone after a few seconds.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ gravity: [0, 900], restitution: 0.35 });
  world.addEmitter({
    position: [400, 590],
    rate: 600,
    lifetime: [2.2, 2.8],
    direction: -HALF_PI, // Up, since y points down.
    spread: 0.3,
    speed: [750, 950],
    radius: [1.5, 3.5],
    collides: false, // With each other. They still splash off the floor.
    ramp: ["white", "#4ec4e6", "#4a6cf0"],
    fade: 0.8,
  });
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
