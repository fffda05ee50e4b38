// Pull the stone back and let go. Knock out the green targets with five stones.
const FORK = [150, 380];
let world, stone, stones, targets;

function setup() {
  createCanvas(800, 500);
  start();
}

function start() {
  [stones, targets] = [5, []];
  world = createWorld({ gravity: [0, 900], restitution: 0.2, friction: 0.6 });
  world.rollingResistance = 0.05;
  world.draggable = (body) => body === stone;

  addTower(520, 2);
  addTower(690, 3);
  world.addRope({ from: [480, 0], to: addTarget(410, 120) });

  // The stone leaves the sling once it has flown through the fork.
  const fork = world.addDisc({ position: FORK, radius: 20, fixed: true, sensor: true });
  fork.on("exit", ({ other }) => {
    if (other.body !== stone || stone.pointer) return;
    for (const link of stone.links) link.remove();
    stone.gravityScale = 1;
    stone = --stones > 0 ? load() : null;
  });
  stone = load();
}

function load() {
  const to = world.addDisc({ position: FORK, radius: 14, density: 6, gravityScale: 0 });
  to.color = "silver";
  world.addSpring({ from: FORK, to, frequency: 1.7 });
  world.addRope({ from: FORK, to, length: 110, color: "transparent" });
  return to;
}

function addTower(x, floors) {
  const plank = (position, size) => world.addBox({ position, size, color: "#d9a066" });
  for (let y = height; y > height - 84 * floors; y -= 84) {
    plank([x - 36, y - 36], [12, 72]);
    plank([x + 36, y - 36], [12, 72]);
    plank([x, y - 78], [100, 12]);
  }
  addTarget(x, height - 84 - 16);
}

function addTarget(x, y) {
  const target = world.addDisc({ position: [x, y], radius: 16, color: "#60d3a0" });
  target.on("impact", ({ speed }) => speed > 200 && target.remove());
  targets.push(target);
  return target;
}

function draw() {
  world.update();
  background(24, 27, 38);
  fill("#8a6240");
  rect(FORK[0] - 4, FORK[1] + 20, 8, 100);
  world.draw();
  const left = targets.filter((target) => target.exists).length;
  fill(255);
  textSize(16);
  text(left > 0 ? `Stones ${stones}   Targets ${left}` : "You win!", 10, 22);
  if (left === 0 || stones === 0) text("Press Enter to play again", 10, 44);
}

function keyPressed() {
  if (key === "Enter") start();
}
