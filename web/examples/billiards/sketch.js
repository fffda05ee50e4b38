// Discs of different mass bounce off each other and four walls. Drag one, and throw it.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ restitution: 0.95 }); // Try 1, which never slows, and 0.5.
  world.scatter({
    count: 15,
    radius: [15, 40], // A pair is a range to draw from.
    speed: [60, 180],
    massPerRadius: 0.5,
    colors: ["#ff9f93", "#ffd98a", "#a8e6b8", "#8fd8f2", "#c3b1fa", "#f9b3d6"],
  });
}

function draw() {
  background(30, 30, 40);
  world.update();
  world.draw();
}
