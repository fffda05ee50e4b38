// Any engine that runs in Node. node/main.ts is the other side of the talk.
#include <fmt/core.h>

#include "child.hpp"
#include "engine.hpp"
#include "scene_text.hpp"

namespace carom::bench {
namespace {

class NodeSimulation final : public Simulation {
 public:
  NodeSimulation(Workload workload, std::string_view key)
      : node_({"node", CAROM_SOURCE_DIR "/bench/dist/main.js", std::string(key)}) {
    const Tuning tuning = tuning_for(workload);
    node_.tell(fmt::format(
        R"({{"substeps":{},"contactHertz":{},"jointHertz":{},"slowImpactsBounce":{},"metre":{}}})",
        workload.substeps, tuning.contact_hertz, tuning.joint_hertz, tuning.slow_impacts_bounce,
        workload.metre));
    if (key != kCaromWasm.node_key) workload.cloth.reset();  // Peers need each node and rod.
    node_.tell(scene_text(workload));
    node_.read_number();  // It has loaded, so no race overlaps that.
  }

  void advance(std::span<double> seconds) override {
    node_.tell(fmt::format("advance {}", seconds.size()));
    for (double& taken : seconds) taken = node_.read_number();
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    node_.tell("motions");
    std::vector<Motion> all(static_cast<std::size_t>(node_.read_number()));
    for (auto& [position, velocity, angle, spin] : all) {
      for (double* number : {&position.x, &position.y, &velocity.x, &velocity.y, &angle, &spin}) {
        *number = node_.read_number();
      }
    }
    return all;
  }

 private:
  Child node_;
};

}  // namespace

Loaded load_into_node(const Workload& workload, std::string_view key) {
  return std::make_unique<NodeSimulation>(workload, key);
}

}  // namespace carom::bench
