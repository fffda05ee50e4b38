// In metres, kilograms and seconds. Whatever their mass, all five fall 4.9 m in 1 s.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ size: [8, 6], gravity: [0, 9.8], overlays: { names: true, time: true } });
  const balls = [
    { name: "clay", mass: 5, restitution: 0 },
    { name: "wood", mass: 2, restitution: 0.5 },
    { name: "rubber", mass: 1, restitution: 0.85 },
    { name: "steel", mass: 20, restitution: 0.95 },
    { name: "ideal", mass: 0.1, restitution: 1 },
  ];
  balls.forEach((ball, i) =>
    world.addDisc({ ...ball, position: [1.6 + 1.2 * i, 0.8], radius: 0.3 }),
  );
}

function draw() {
  background(30, 30, 40);
  scale(100); // Pixels in a metre. Dragging follows it too.
  world.update();
  world.draw();
}
