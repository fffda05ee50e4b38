// Hooke's law, with gravity and drag. Press anywhere to put the bob there.
let world, bob;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ gravity: [0, 900], bounds: "open" });
  world.draggable = false; // This sketch moves the bob itself.
  bob = world.addDisc({ position: [500, 300], radius: 15, mass: 2 });
  world.addSpring({ from: [400, 50], to: bob, length: 200, stiffness: 360 });
  world.addDrag({ linear: 1.212 }); // Without it, the bob swings for ever.
}

function draw() {
  background(30, 30, 40);
  world.update();
  if (mouseIsPressed) {
    bob.position.set(mouseX, mouseY);
    bob.velocity.set(0, 0);
  }
  world.draw();
}
