// What the benchmark needs from a physics engine. A new peer is one more file like
// engine_chipmunk.cpp, or like those in node/.
#pragma once

#include <carom/values.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "workloads.hpp"

namespace carom::bench {

/// For peers that are tuned to metres.
constexpr double kPixelsInAMetre = 10;
/// Not every peer has a swept test, so thin bounds would leak.
constexpr double kBoundsHalfThickness = 10;

/// The middle lines of four such walls, which lie just outside the area.
inline std::array<Segment, 4> thick_bounds(const WorldDef& world) {
  const Vec2 low{-kBoundsHalfThickness, -kBoundsHalfThickness};
  const Vec2 high = world.size - low;
  const Vec2 right{high.x, low.y};
  const Vec2 down{low.x, high.y};
  return {{{low, right}, {right, high}, {high, down}, {down, low}}};
}

template <typename Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Motion {
  Vec2 position{};
  Vec2 velocity{};
  double spin = 0;
};

/// A workload, loaded into an engine.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// Returns the seconds that the steps took.
  virtual double advance(int steps) = 0;
  /// Of the workload's discs, in their order.
  [[nodiscard]] virtual std::vector<Motion> motions() = 0;
  [[nodiscard]] virtual std::optional<std::uint64_t> hash() const { return std::nullopt; }
};

/// One that runs in this process.
class NativeSimulation : public Simulation {
 public:
  double advance(int steps) final {
    return seconds_for([&] {
      for (int done = 0; done < steps; ++done) step();
    });
  }

 private:
  virtual void step() = 0;
};

using Loaded = std::unique_ptr<Simulation>;

Loaded load_into_carom(const Workload& workload, int threads);
Loaded load_into_carom_reading(const Workload& workload);
Loaded load_into_carom_twice(const Workload& workload);
Loaded load_into_chipmunk(const Workload& workload);
Loaded load_into_box2d(const Workload& workload);
Loaded load_into_all_pairs(const Workload& workload);
Loaded load_into_node(const Workload& workload, std::string_view key);

struct Engine {
  std::string_view key;  ///< For the command line.
  std::string_view name;
  Loaded (*native)(const Workload&) = nullptr;  ///< Without it, node/main.ts knows the key.

  [[nodiscard]] Loaded load(const Workload& workload) const {
    return native ? native(workload) : load_into_node(workload, key);
  }
  bool operator==(const Engine& other) const { return key == other.key; }
};

inline constexpr Engine kCarom{
    "carom", "Carom", [](const Workload& workload) { return load_into_carom(workload, 1); }};
inline constexpr Engine kCaromOnTwoThreads{
    "carom-threads", "Carom, two threads",
    [](const Workload& workload) { return load_into_carom(workload, 2); }};
inline constexpr Engine kCaromReading{"carom-reading", "Carom, reading impacts",
                                      load_into_carom_reading};
inline constexpr Engine kCaromTwice{"carom-twice", "Carom, two worlds", load_into_carom_twice};
inline constexpr Engine kChipmunk{"chipmunk", "Chipmunk", load_into_chipmunk};
inline constexpr Engine kBox2d{"box2d", "Box2D v3", load_into_box2d};
inline constexpr Engine kAllPairs{"all-pairs", "All pairs, C++", load_into_all_pairs};
inline constexpr Engine kCaromWasm{"carom-wasm", "Carom, WebAssembly"};
inline constexpr Engine kBox2dWasm{"box2d-wasm", "box2d3-wasm"};
inline constexpr Engine kRapier{"rapier", "Rapier, WebAssembly"};
inline constexpr Engine kMatter{"matter", "Matter.js"};
inline constexpr Engine kAllPairsJs{"all-pairs-js", "All pairs, JavaScript"};

/// Those that native Carom is raced against.
inline constexpr std::array kRivals{kChipmunk,  kBox2d,  kAllPairs, kCaromWasm,
                                    kBox2dWasm, kRapier, kMatter,   kAllPairsJs};

}  // namespace carom::bench
