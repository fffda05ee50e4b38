// Pinball. Hold the down arrow and let go to launch. The left and right arrows flip.
const GATE = [
  [440, 260],
  [470, 235],
];
let world, ball, plunger, left, right, score, balls;

function setup() {
  createCanvas(480, 720);
  start();
}

function start() {
  [score, balls] = [0, 3];
  world = createWorld({ bounds: "open", gravity: [0, 900], restitution: 0.4 });
  world.draggable = false;

  const wall = (...points) => world.addWall({ points, thickness: 4 });
  world.addWall({ center: [240, 240], radius: 230, angles: [PI, TAU], thickness: 4 });
  wall([10, 240], [10, 540], [138, 618]);
  wall([125, 41], [110, 95], [45, 118]);
  wall([440, 720], [440, 260]);
  wall([440, 540], [312, 618]);
  wall([470, 240], [470, 720]);
  world.addWall({ points: GATE, oneWay: [-1, -1] });

  left = addFlipper(140, 1);
  right = addFlipper(310, -1);
  const head = world.addBox({ position: [455, 650], size: [24, 20], color: "#ff7a6b" });
  plunger = world.addSlider({ to: head, axis: [0, 1], limits: [0, 50], frequency: 6 });
  const spinner = world.addCapsule({ position: [225, 400], length: 70, radius: 5 });
  world.addHinge({ to: spinner, motor: { speed: 3 } });
  addBumper(125, 240);
  addBumper(325, 240);
  addBumper(225, 160);

  ball = world.addDisc({ position: [455, 600], radius: 10, color: "white" });
  const drain = world.addBox({ position: [225, 760], size: [420, 20], fixed: true, sensor: true });
  drain.on("enter", () => {
    if (--balls === 0) return ball.remove();
    ball.position = [455, 600];
    ball.velocity = [0, 0];
  });
}

function addFlipper(x, side) {
  const position = [x + 32 * side, 630];
  const flipper = world.addCapsule({ position, length: 64, radius: 8, color: "#4ec4e6" });
  const motor = { speed: 0, torque: 3e9 };
  return world.addHinge({ to: flipper, at: [x, 630], limits: [-0.5, 0.5], motor, restitution: 0 });
}

function addBumper(x, y) {
  const bumper = world.addDisc({ position: [x, y], radius: 26, fixed: true, color: "#f38abe" });
  bumper.on("impact", ({ normal }) => {
    ball.velocity.sub(350 * normal.x, 350 * normal.y);
    score += 100;
  });
}

function draw() {
  left.motor.speed = keyIsDown(LEFT_ARROW) ? -18 : 10;
  right.motor.speed = keyIsDown(RIGHT_ARROW) ? 18 : -10;
  plunger.motor = keyIsDown(DOWN_ARROW) ? { speed: 80 } : null;
  world.update();

  background(24, 27, 38);
  world.draw();
  fill(255);
  textSize(16);
  text(`Score ${score}\nBalls ${balls}`, 10, 22);
  text(balls > 0 ? "↓ launches\n← → flip" : "Game over.\nPress Enter", 10, 680);
}

function keyPressed() {
  if (key === "Enter") start();
  if (key.startsWith("Arrow")) return false; // Or the page would scroll.
}
