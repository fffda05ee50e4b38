#include <carom/carom.hpp>

#include "engine.hpp"

namespace carom::bench {
namespace {

class CaromSimulation final : public Simulation {
 public:
  explicit CaromSimulation(const Workload& workload) : world_(workload.world) {
    world_.set_threads(1);
    for (const std::vector<Vec2>& points : workload.polylines) world_.add_wall({.points = points});
    for (const DiscDef& disc : workload.discs) world_.add_disc(disc);
    if (workload.gravitation) world_.add_gravitation(*workload.gravitation);
    if (std::optional<SpringDef> spring = workload.spring) {
      spring->to = world_.bodies().back();
      world_.add_spring(*spring);
    }
  }

  void step() override { world_.step(); }

  [[nodiscard]] std::vector<DiscState> discs() const override {
    std::vector<DiscState> states;
    for (const BodyId body : world_.bodies()) {
      states.push_back(
          {world_.position(body), world_.velocity(body), world_.spin(body), world_.radius(body)});
    }
    return states;
  }

 private:
  World world_;
};

}  // namespace

std::unique_ptr<Simulation> load_into_carom(const Workload& workload) {
  return std::make_unique<CaromSimulation>(workload);
}

}  // namespace carom::bench
