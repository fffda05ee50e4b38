#pragma once

#include <carom/reports.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "base/workers.hpp"
#include "state/state.hpp"

namespace carom {

/// Some of a step's impacts, in half of the room.
class PackedImpacts {
 public:
  void clear(std::size_t most);
  [[gnu::always_inline]] void add(const Impact& impact) {
    make_room(times_, times_.size() + 1);
    make_room(records_, records_.size() + 1);
    times_.push_back(impact.time);
    if (impact.b.kind != Target::Kind::kBody) {
      add_other(Impact(impact));
      return;
    }
    prefetch_end(records_);
    records_.push_back(
        {impact.a.body, impact.b.body, impact.point, impact.normal, impact.impulse, impact.speed});
  }

  [[nodiscard]] std::span<const double> times() const { return times_; }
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

  void add_other(const Impact& impact);

  std::vector<double> times_;
  std::vector<Record> records_;
  std::vector<Impact> others_;  // Those that are not between two bodies.
};

/// Makes several lists of impacts, each in time order, into those of the step. It takes them a
/// *spell* of the step at a time, which is short enough to be sorted within the cache.
class ImpactMerge {
 public:
  void run(std::span<const PackedImpacts> lists, State& state, Workers& workers);

 private:
  struct Entry {
    double time;
    std::uint32_t list;
    std::uint32_t index;
  };
  /// What one thread sorts in.
  struct Desk {
    std::vector<std::span<const double>> times;  // For each list: those of the present spell.
    std::vector<std::uint32_t> bucket_ends;
    std::vector<Entry> order;

    void move_on(std::span<const PackedImpacts> lists, double until);
    void sort(std::span<const PackedImpacts> lists, double start, double end);
  };

  std::vector<Desk> desks_;
};

}  // namespace carom
