// Universal gravitation. A circular orbit of radius r has a speed of √(G·M / r).
const G = 4;
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ bounds: "open", trails: 4 });
  world.addGravitation({ constant: G });
  const sun = world.addDisc({ radius: 18, mass: 1e6, color: "#ffd35c" });
  for (const r of [64, 110, 170, 256]) {
    const position = p5.Vector.fromAngle(r, r);
    const velocity = p5.Vector.fromAngle(r + HALF_PI, sqrt((G * sun.mass) / r));
    world.addDisc({ position, velocity, radius: 6, mass: 10 });
  }
}

function draw() {
  background(11, 13, 26);
  translate(width / 2, height / 2); // The sun is at the origin.
  world.update();
  world.draw();
}
