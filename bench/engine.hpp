// What the benchmark needs from a physics engine. A new peer is one more file like
// engine_chipmunk.cpp.
#pragma once

#include <carom/values.hpp>

#include <memory>
#include <string_view>
#include <vector>

#include "workloads.hpp"

namespace carom::bench {

struct DiscState {
  Vec2 position;
  Vec2 velocity;
  double spin = 0;
  double radius = 0;
};

/// A workload, loaded into an engine. It runs on one thread and never sleeps.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  virtual void step() = 0;
  [[nodiscard]] virtual std::vector<DiscState> discs() const = 0;
};

struct Engine {
  std::string_view name;
  std::unique_ptr<Simulation> (*load)(const Workload&);
};

std::unique_ptr<Simulation> load_into_carom(const Workload& workload);
std::unique_ptr<Simulation> load_into_chipmunk(const Workload& workload);

constexpr Engine kCarom{"Carom", load_into_carom};
constexpr Engine kChipmunk{"Chipmunk", load_into_chipmunk};

}  // namespace carom::bench
