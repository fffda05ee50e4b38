// Each letter of a text is a body, holes and all. Drag them about, or type some more.
let world;

function setup() {
  createCanvas(800, 600);
  world = createWorld({ gravity: [0, 600], restitution: 0.3, friction: 0.5 });
  for (const x of [170, 400, 630]) world.addDisc({ position: [x, 390], radius: 12, fixed: true });
  // FONT is an address, from font.js. That of any TTF, OTF or WOFF file will do.
  loadFont(FONT, (font) => {
    textFont(font, 130);
    textAlign(CENTER);
    world.addText("Look out\nbelow!", width / 2, 120);
  });
}

function keyTyped() {
  if (key.length === 1) world.addText(key, random(100, 700), 120, { spin: random(-3, 3) });
}

function draw() {
  background(24, 27, 38);
  world.update();
  world.draw();
}
