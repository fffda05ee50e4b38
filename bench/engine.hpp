// What the benchmark needs from a physics engine. A new peer is one more file like
// engine_chipmunk.cpp, or like those in node/.
#pragma once

#include <carom/values.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "workload.hpp"

namespace carom::bench {

/// The middle lines of walls just outside the area, which reach a metre to each side. Not every
/// peer has a swept test, so thin bounds would leak.
inline std::vector<Segment> thick_bounds(const Workload& workload) {
  if (workload.world.bounds.type != BoundsType::kWalls) return {};
  const Vec2 low{-workload.metre, -workload.metre};
  const Vec2 high = workload.world.size - low;
  const Vec2 right{high.x, low.y};
  const Vec2 down{low.x, high.y};
  return {{low, right}, {right, high}, {high, down}, {down, low}};
}

/// The stiffest that Box2D lets its contacts and joints be at a number of substeps. At 4, these are
/// its defaults.
struct Tuning {
  double contact_hertz = 0;
  double joint_hertz = 0;
  bool slow_impacts_bounce = false;  ///< Or else the peer keeps its default threshold.
};

inline Tuning tuning_for(const Workload& workload) {
  const double hertz = workload.substeps * workload.world.rate;
  return {hertz / 8, hertz / 4, workload.world.restitution > 0.5};
}

template <typename Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A workload, loaded into an engine.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// Takes a step for each of these, and notes how long it took.
  virtual void advance(std::span<double> seconds) = 0;
  /// Of the workload's bodies in their order, and then of any that were emitted.
  [[nodiscard]] virtual std::vector<Motion> motions() = 0;
  [[nodiscard]] virtual std::optional<std::uint64_t> hash() const { return std::nullopt; }
};

/// One that runs in this process.
class NativeSimulation : public Simulation {
 public:
  void advance(std::span<double> seconds) final {
    for (double& taken : seconds) taken = seconds_for([&] { step(); });
  }

 private:
  virtual void step() = 0;
};

using Loaded = std::unique_ptr<Simulation>;

Loaded load_into_carom(const Workload& workload, int threads);
Loaded load_into_carom_twice(const Workload& workload);
Loaded load_into_chipmunk(const Workload& workload);
Loaded load_into_box2d(const Workload& workload);
Loaded load_into_all_pairs(const Workload& workload);
Loaded load_into_node(const Workload& workload, std::string_view key);

struct Engine {
  std::string_view name;
  Loaded (*native)(const Workload&) = nullptr;
  std::string_view node_key{};  ///< What node/main.ts calls it, if it is not native.
  bool has_substeps = false;

  [[nodiscard]] Loaded load(const Workload& workload) const {
    return native ? native(workload) : load_into_node(workload, node_key);
  }
};

inline constexpr Engine kCarom{
    "Carom", [](const Workload& workload) { return load_into_carom(workload, 1); }};
inline constexpr Engine kCaromOnTwoThreads{
    "Carom, two threads", [](const Workload& workload) { return load_into_carom(workload, 2); }};
inline constexpr Engine kCaromTwice{"Carom, two worlds", load_into_carom_twice};
inline constexpr Engine kChipmunk{"Chipmunk", load_into_chipmunk};
inline constexpr Engine kBox2d{.name = "Box2D", .native = load_into_box2d, .has_substeps = true};
inline constexpr Engine kAllPairs{"All pairs, C++", load_into_all_pairs};
inline constexpr Engine kCaromWasm{.name = "Carom, WebAssembly", .node_key = "carom"};
inline constexpr Engine kBox2dWasm{
    .name = "box2d3-wasm", .node_key = "box2d", .has_substeps = true};
inline constexpr Engine kRapier{.name = "Rapier", .node_key = "rapier", .has_substeps = true};
inline constexpr Engine kMatter{.name = "Matter.js", .node_key = "matter"};
inline constexpr Engine kAllPairsJs{.name = "All pairs, JavaScript", .node_key = "all-pairs"};

}  // namespace carom::bench
