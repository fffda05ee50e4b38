// Run with the left and right arrows, and jump with the up arrow. Take every coin.
const START = [60, 420];
const COINS = [
  [390, 380],
  [760, 380],
  [720, 280],
  [470, 205],
  [140, 120],
];
let world, player, coins;

function setup() {
  createCanvas(800, 500);
  start();
}

function start() {
  coins = COINS.length;
  world = createWorld({ gravity: [0, 1600], restitution: 0 });
  world.draggable = false;

  // The player can jump up through these.
  const ledge = (x, y, length, more) =>
    world.addBox({ position: [x, y], size: [length, 14], friction: 2, oneWay: [0, -1], ...more });
  ledge(100, 460, 200, { fixed: true });
  ledge(390, 440, 110, { motion: [{ amplitude: [110, 0], omega: 1 }] });
  ledge(700, 420, 200, { fixed: true });
  ledge(720, 320, 140, { fixed: true });
  ledge(470, 250, 240, { fixed: true, surfaceSpeed: 120 });
  world.addHinge({ to: ledge(210, 200, 180), limits: [-0.3, 0.3], frequency: 1, dampingRatio: 1 });

  const sensor = (def) => world.addBody({ ...def, fixed: true, sensor: true });
  for (const position of COINS) sensor({ position, radius: 10, color: "gold" }).isCoin = true;
  sensor({ position: [400, 495], size: [800, 20], color: "#f04848" });

  player = world.addBox({ position: START, size: [24, 36], rounding: 6, rotates: false });
  player.color = "#4ec4e6";
  player.on("enter", ({ other }) => {
    if (other.body.isCoin) {
      other.body.remove();
      coins--;
    } else {
      player.position = START;
      player.velocity = [0, 0];
    }
  });
}

const isOnGround = () => player.contacts.some(({ normal }) => normal.y < -0.7);

function draw() {
  // Like a tank's tracks, the player's surface runs, so moving ground carries it along.
  const speed = 240 * (keyIsDown(RIGHT_ARROW) - keyIsDown(LEFT_ARROW));
  player.surfaceSpeed = speed;
  if (!isOnGround()) player.applyForce(6 * player.mass * (speed - player.velocity.x), 0);
  world.update();

  background(24, 27, 38);
  world.draw();
  fill(255);
  textSize(16);
  text(coins > 0 ? `Coins left ${coins}    ← → run, ↑ jumps` : "You win! Press Enter", 10, 22);
}

function keyPressed() {
  if (key === "Enter") start();
  if (key === "ArrowUp" && isOnGround()) player.velocity.y = -640;
  if (key.startsWith("Arrow")) return false; // Or the page would scroll.
}
