#include <carom/scene.hpp>

#include <functional>
#include <thread>

#include "engine.hpp"
#include "scene_text.hpp"

namespace carom::bench {
namespace {

class CaromSimulation final : public NativeSimulation {
 public:
  CaromSimulation(const Workload& workload, int threads)
      : world_(read_scene(scene_text(workload)).world), between_steps_(workload.between_steps) {
    world_.set_threads(threads);
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    for (const BodyId body : world_.bodies()) {
      all.push_back(
          {world_.position(body), world_.velocity(body), world_.angle(body), world_.spin(body)});
    }
    return all;
  }

  [[nodiscard]] std::optional<std::uint64_t> hash() const override { return world_.hash(); }

  void step() override {
    world_.step();
    if (between_steps_) between_steps_(world_);
  }

 private:
  World world_;
  std::function<void(World&)> between_steps_;
};

/// Two worlds that share nothing, each on a thread of its own.
class TwinSimulation final : public NativeSimulation {
 public:
  explicit TwinSimulation(const Workload& workload) : first_(workload, 1), second_(workload, 1) {}

  [[nodiscard]] std::vector<Motion> motions() override { return first_.motions(); }

 private:
  void step() override {
    const std::jthread other([this] { second_.step(); });
    first_.step();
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
