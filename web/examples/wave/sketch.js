// Each disc only swings from side to side, a little ahead of the one above. Together they make a
// wave that travels.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld();
  world.addRow({
    first: {
      position: [400, 50],
      radius: 5,
      collides: false,
      motion: [{ amplitude: [150, 0], omega: 1.2 }],
      pulse: { amplitude: 5, omega: 3 }, // Of the drawn radius.
    },
    count: 20,
    step: { position: [0, 28], phase: 0.3, pulsePhase: 0.5 },
    ramp: ["#4ec4e6c8", "#a78bf5c8", "#ff7a6bc8"],
  });
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
