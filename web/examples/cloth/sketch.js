// A grid of rods hangs from its top row, and sways in a gusty wind. Pull on any node.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ gravity: [0, 1080] });
  world.addCloth({
    position: [100, 50],
    columns: 12,
    rows: 8,
    spacing: 50,
    radius: 4,
    pinned: "top",
    color: "#dfe5f2",
    pinColor: "red",
  });
  world.addDrag({ linear: 0.603 });
  world.addWind({ velocity: [180, 0], linear: 1.5, gust: 1.2, gustPeriod: 4 });
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
