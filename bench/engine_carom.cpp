#include <carom/carom.hpp>

#include <thread>
#include <tuple>

#include "engine.hpp"

namespace carom::bench {
namespace {

class CaromSimulation : public NativeSimulation {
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

 protected:
  void step() override { world_.step(); }
  [[nodiscard]] const World& world() const { return world_; }

 private:
  World world_;
};

/// A large gas puts its impacts in order only for those who read them.
class ReadingSimulation final : public CaromSimulation {
 public:
  explicit ReadingSimulation(const Workload& workload) : CaromSimulation(workload, 1) {}

 private:
  void step() override {
    CaromSimulation::step();
    std::ignore = world().impacts();
  }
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

Loaded load_into_carom_reading(const Workload& workload) {
  return std::make_unique<ReadingSimulation>(workload);
}

Loaded load_into_carom_twice(const Workload& workload) {
  return std::make_unique<TwinSimulation>(workload);
}

}  // namespace carom::bench
