#include "drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "draw/illustrator.hpp"
#include "draw/mesh.hpp"
#include "draw/raster.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

constexpr int kDrawingTurns = 31;

struct Job {
  std::string name;
  std::function<void()> work;
  std::vector<double> seconds{};

  /// In processor time, since all of the work is on one thread.
  void take_turn() {
    const std::clock_t start = std::clock();
    work();
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }

  [[nodiscard]] double median() {
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
  }
};

}  // namespace

void race_drawing() {
  const Workload workload = gas_100k();
  Scene scene{.world = World(workload.world)};
  World& world = scene.world;
  world.set_threads(1);
  for (const DiscDef& disc : workload.discs) world.add_disc(disc);

  const draw::Illustrator illustrator(draw::look_of(scene));
  const Box view = illustrator.look().view;
  std::vector<Job> jobs{{"A step of the physics", [&] { world.step(); }}};
  for (const draw::Viewport& viewport : {draw::viewport_of(view), draw::viewport_of(view, 1080)}) {
    jobs.push_back({fmt::format("Pixels, {} × {}", viewport.width, viewport.height),
                    [&, viewport, image = draw::Image{}]() mutable {
                      draw::rasterize(illustrator.frame(world, viewport, 0.5), image);
                    }});
  }
  jobs.push_back({"Triangles for the window", [&, mesh = draw::Mesh{}]() mutable {
                    draw::tessellate(illustrator.frame(world, draw::fit(view, 1920, 1080), 0.5),
                                     mesh);
                  }});

  for (int turn = 0; turn < kDrawingTurns; ++turn) {
    for (Job& job : jobs) job.take_turn();
  }
  fmt::print("\n| {:24} | Median, ms | Of a step |\n| {:-<24} | ---------: | --------: |\n",
             fmt::format("{} discs", world.body_count()), "");
  for (Job& job : jobs) {
    fmt::print("| {:24} | {:10.1f} | {:8.2f}× |\n", job.name, 1e3 * job.median(),
               job.median() / jobs.front().median());
  }
}

}  // namespace carom::bench
