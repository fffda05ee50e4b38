// Any engine that runs in Node. node/main.ts is the other side of the talk.
#include <fmt/core.h>

#include "child.hpp"
#include "engine.hpp"
#include "scene_text.hpp"

namespace carom::bench {
namespace {

class NodeSimulation final : public Simulation {
 public:
  NodeSimulation(const Workload& workload, std::string_view key)
      : node_({"node", CAROM_SOURCE_DIR "/bench/dist/main.js", std::string(key)}),
        discs_(workload.discs.size()) {
    const Tuning& tuning = workload.tuning;
    node_.tell(
        fmt::format(R"({{"substeps":{},"contactHertz":{},"jointHertz":{},"bounceThreshold":{},)"
                    R"("pixelsInAMetre":{},"boundsHalfThickness":{}}})",
                    tuning.substeps, tuning.contact_hertz, tuning.joint_hertz,
                    tuning.bounce_threshold, kPixelsInAMetre, kBoundsHalfThickness));
    node_.tell(scene_text(workload));
  }

  double advance(int steps) override {
    node_.tell(fmt::format("advance {}", steps));
    return node_.read_number();
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    node_.tell("motions");
    std::vector<Motion> all(discs_);
    for (auto& [position, velocity, spin] : all) {
      for (double* number : {&position.x, &position.y, &velocity.x, &velocity.y, &spin}) {
        *number = node_.read_number();
      }
    }
    return all;
  }

 private:
  Child node_;
  std::size_t discs_;
};

}  // namespace

Loaded load_into_node(const Workload& workload, std::string_view key) {
  return std::make_unique<NodeSimulation>(workload, key);
}

}  // namespace carom::bench
