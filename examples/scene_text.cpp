// Runs a scene that is given as text, and prints what `carom run --json` would.
#include <carom/scene.hpp>

#include <cstdio>

constexpr const char* kScene = R"({
  gravity: [0, 980], restitution: 0.5, friction: 0.3,
  walls: [{ points: [[100, 350], [500, 450]] }],
  scatter: [{ name: "ball", count: 40, radius: [10, 20], speed: 100, region: [0, 0, 800, 300] }],
  bodies: [{ name: "paddle", position: [400, 560], motion: [{ amplitude: [200, 0], omega: 3 }] }],
  springs: [{ from: "paddle", to: { body: "ball0", at: [5, 0] }, frequency: 1 }],
  chains: [{ from: [520, 400], to: [780, 400], length: 300 }],
  cloths: [{ position: [10, 460], spacing: 10, pinned: "top" }],
  forces: [{ type: "wind", velocity: [100, 0], gust: 0.5 }, { type: "gravitation" }],
})";

int main() {
  carom::Scene scene = carom::read_scene(kScene);
  for (int step = 0; step < 120; ++step) scene.world.step();
  std::printf("%s", carom::summary_json(scene.world).c_str());
}
