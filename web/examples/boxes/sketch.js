// Boxes and polygons tumble down two ledges. Drag one by any point, and throw it.
const COLORS = ["#ff9f93", "#ffd98a", "#a8e6b8", "#8fd8f2", "#c3b1fa", "#f9b3d6"];
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ gravity: [0, 980], restitution: 0.2, friction: 0.15 });
  world.addBox({ position: [270, 190], size: [380, 16], angle: 0.35, fixed: true });
  world.addBox({ position: [560, 380], size: [340, 16], angle: -0.35, fixed: true });
}

function draw() {
  if (frameCount % 20 === 1 && world.bodyCount < 60) {
    const def = { position: [random(120, 300), 40], angle: random(PI), color: random(COLORS) };
    if (random() < 0.7) world.addBox({ ...def, size: [random(24, 60), random(24, 44)] });
    else world.addPolygon({ ...def, sides: random([3, 5, 6]), radius: random(20, 30) });
  }
  world.update();

  // world.draw() would do all of this.
  background(30, 30, 40);
  stroke(30, 30, 40);
  for (const body of world.bodies) {
    fill(body.color ?? "#969fb6");
    beginShape();
    for (const { x, y } of body.corners) vertex(x, y);
    endShape(CLOSE);
  }
}
