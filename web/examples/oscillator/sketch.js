// Simple harmonic motion: x = 400 + A·sin(ωt + φ).
let world, disc;

function setup() {
  createCanvas(800, 600);
  world = createWorld();
  disc = world.addDisc({
    position: [400, 300],
    radius: 20,
    // Add { amplitude: [0, 150], omega: 2.7 } for a Lissajous figure.
    motion: [{ amplitude: [200, 0], omega: 1.8, phase: 0 }],
  });
}

function draw() {
  background(30, 30, 40);
  world.update();

  stroke(150);
  line(400, 300, disc.position.x, disc.position.y);
  noStroke();
  fill("#4ec4e6");
  circle(disc.position.x, disc.position.y, 2 * disc.radius);
}
