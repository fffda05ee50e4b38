#pragma once

#include <carom/reports.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "state/state.hpp"

namespace carom {

/// Some of a step's impacts, in half of the room.
class PackedImpacts {
 public:
  void clear(std::size_t most);
  void add(const Impact& impact);

  [[nodiscard]] std::span<const double> times() const { return times_; }
  [[nodiscard]] double bounds_impulse() const { return bounds_impulse_; }
  void prefetch(std::size_t index) const;
  void unpack(std::size_t index, Impact& impact) const;

 private:
  struct alignas(64) Record {
    BodyId a;
    BodyId b;  // If null, `a` holds an index of others_ instead.
    Vec2 point;
    Vec2 normal;
    double impulse;
    double speed;
  };

  std::vector<double> times_;
  std::vector<Record> records_;
  std::vector<Impact> others_;  // Those that are not between two bodies.
  double bounds_impulse_ = 0;
};

/// Makes several lists of impacts into those of the step, in time order, and tallies them.
class ImpactMerge {
 public:
  void run(std::span<const PackedImpacts> lists, State& state, Workers& workers);

 private:
  struct Entry {
    double time;
    std::uint32_t list;
    std::uint32_t index;
  };

  void sort(std::span<const PackedImpacts> lists, const State& state);

  std::vector<std::uint32_t> bucket_ends_;
  std::vector<Entry> order_;
};

}  // namespace carom
