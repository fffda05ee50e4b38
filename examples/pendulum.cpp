// Hangs a bob on a rod that is a little too weak, lets it swing, and reports the break.
#include <carom/carom.hpp>

#include <cstdio>

int main() {
  // Let go from the level, a bob pulls with three times its weight at the bottom: 29.4 N here.
  carom::World world({.size = {4, 3}, .gravity = {0, 9.8}, .rate = 240});
  const carom::BodyId bob = world.add_disc({.position = {1, 0.5}, .radius = 0.05, .mass = 1});
  world.add_rod({.from = carom::Vec2{2, 0.5}, .to = bob, .strength = 29});

  while (world.time() < 1) {
    world.step();
    for (const carom::Break& snap : world.breaks()) {
      std::printf("%.1f s: the rod breaks at %.0f N\n", snap.time, snap.tension);
    }
  }
}
