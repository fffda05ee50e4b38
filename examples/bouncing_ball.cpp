// Drops a ball from 4.9 m, and reports each bounce at its true time, which falls between steps.
#include <carom/carom.hpp>

#include <cstdio>

int main() {
  // Metres, kilograms and seconds. y points down, so the floor is at y = 6.
  carom::World world({.size = {2, 6}, .gravity = {0, 9.8}, .restitution = 0.8});
  const carom::BodyId ball = world.add_disc({.position = {1, 1}, .radius = 0.1, .mass = 0.5});

  while (world.time() < 5) {
    world.step();
    for (const carom::Impact& hit : world.impacts()) {
      std::printf("%.3f s: lands at %.2f m/s\n", hit.time, hit.speed);
    }
  }

  const carom::Energy energy = world.energy();
  std::printf("The ball is %.2f m up.\n", 6 - world.position(ball).y - world.radius(ball));
  std::printf("Of %.2f J, the floor took %.2f J.\n", energy.start, energy.lost.impacts);
}
