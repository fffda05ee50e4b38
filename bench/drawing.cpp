#include <fmt/core.h>

#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "contests.hpp"
#include "draw/illustrator.hpp"
#include "draw/mesh.hpp"
#include "draw/raster.hpp"
#include "scene_text.hpp"
#include "table.hpp"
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
};

}  // namespace

void race_drawing(Meeting& /*meeting*/) {
  const Workload workload = gas_100k();
  Scene scene = read_scene(scene_text(workload));
  World& world = scene.world;
  world.set_threads(1);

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
  Table table(fmt::format("Drawing {}", workload.name));
  for (const Job& job : jobs) {
    table.add_row("Work", job.name);
    table.set("Median, ms", milliseconds(median(job.seconds)));
    table.set("Of a step", times(median(job.seconds) / median(jobs.front().seconds)));
  }
  table.print();
}

}  // namespace carom::bench
