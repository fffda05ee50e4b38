// Instance mode: the same throw on the Earth and on the Moon, each in a sketch of its own.
function throwOn(title, gravity) {
  return new p5((p) => {
    let world;

    p.setup = () => {
      p.createCanvas(390, 600);
      world = p.createWorld({ title, gravity: [0, gravity], trails: 2 });
      world.addDisc({ position: [60, 540], velocity: [110, -400], radius: 18 });
    };

    p.draw = () => {
      p.background(30, 30, 40);
      world.update();
      world.draw();
    };
  });
}

throwOn("Earth", 980);
throwOn("Moon", 162);
