#include <carom/carom.hpp>

#include <thread>

#include "engine.hpp"

namespace carom::bench {
namespace {

class CaromSimulation final : public NativeSimulation {
 public:
  CaromSimulation(const Workload& workload, int threads) : world_(workload.world) {
    world_.set_threads(threads);
    for (const std::vector<Vec2>& points : workload.polylines) world_.add_wall({.points = points});
    std::vector<BodyId> bodies;
    if (workload.cloth) bodies = world_.add_cloth(*workload.cloth).bodies;
    while (bodies.size() < workload.discs.size()) {
      bodies.push_back(world_.add_disc(workload.discs[bodies.size()]));
    }
    if (!workload.cloth) {
      for (const Rod& rod : workload.rods) world_.add_rod({bodies[rod.from], bodies[rod.to]});
    }
    if (workload.gravitation) world_.add_gravitation(*workload.gravitation);
    if (std::optional<SpringDef> spring = workload.spring) {
      spring->to = bodies.back();
      world_.add_spring(*spring);
    }
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    for (const BodyId body : world_.bodies()) {
      all.push_back({world_.position(body), world_.velocity(body), world_.spin(body)});
    }
    return all;
  }

  [[nodiscard]] std::optional<std::uint64_t> hash() const override { return world_.hash(); }

 private:
  void step() override { world_.step(); }

  World world_;
};

/// Two worlds that share nothing, each on a thread of its own.
class TwinSimulation final : public NativeSimulation {
 public:
  explicit TwinSimulation(const Workload& workload) : first_(workload, 1), second_(workload, 1) {}

  [[nodiscard]] std::vector<Motion> motions() override { return first_.motions(); }

 private:
  void step() override {
    const std::jthread other([this] { second_.advance(1); });
    first_.advance(1);
  }

  CaromSimulation first_;
  CaromSimulation second_;
};

}  // namespace

Loaded load_into_carom(const Workload& workload, int threads) {
  return std::make_unique<CaromSimulation>(workload, threads);
}

Loaded load_into_carom_twice(const Workload& workload) {
  return std::make_unique<TwinSimulation>(workload);
}

}  // namespace carom::bench
