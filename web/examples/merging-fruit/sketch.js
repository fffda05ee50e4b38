// Click to drop a fruit. Two of a kind merge into the next. Keep the pile below the line.
const COLORS = ["#f04848", "#f38abe", "#a78bf5", "#fac454", "#ff9a4d", "#b2cc52", "#60d3a0"];
const PATIENCE = 4; // Seconds until a fruit drops by itself.
let world, brim, next, lastDrop, score, over;

const radiusOf = (kind) => 16 * 1.35 ** kind;
const aim = () => constrain(mouseX, radiusOf(next), width - radiusOf(next));

function setup() {
  createCanvas(420, 600);
  start();
}

function start() {
  [next, lastDrop, score, over] = [0, 0, 0, false];
  world = createWorld({ gravity: [0, 1200], restitution: 0.15, friction: 0.3 });
  world.draggable = false;
  brim = world.addBox({ position: [210, 50], size: [440, 120], fixed: true, sensor: true });

  // Two fruits may strike, or come gently to rest against each other.
  world.on(["impact", "touch"], ({ a, b, point }) => {
    if (!a.body || !b.body || a.body.kind !== b.body.kind) return;
    const kind = a.body.kind + 1;
    a.body.remove();
    b.body.remove();
    if (kind < COLORS.length) addFruit(kind, point);
    score += 2 ** kind;
  });
}

function addFruit(kind, position) {
  const fruit = world.addDisc({ position, radius: radiusOf(kind), color: COLORS[kind] });
  fruit.kind = kind;
  fruit.born = world.time;
}

function drop() {
  addFruit(next, [aim() + random(-1, 1), 70]);
  next = floor(random(3));
  lastDrop = world.time;
}

function draw() {
  if (!over) world.update();
  if (world.time - lastDrop > PATIENCE) drop();
  over = brim.overlaps.some(({ born }) => world.time - born > 2);

  background(24, 27, 38);
  world.draw();
  noStroke();
  fill(COLORS[next]);
  circle(aim(), 70, 2 * radiusOf(next));
  rect(0, 0, width * (1 - (world.time - lastDrop) / PATIENCE), 4);
  fill(255);
  textSize(16);
  text(over ? `Game over, with ${score}. Click to play again` : `Score ${score}`, 10, 26);
}

function mousePressed() {
  if (over) start();
  else if (world.time - lastDrop > 0.3) drop();
}
