#pragma once

#include <carom/reports.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {

/// Some of a step's impacts, in half of the room.
class PackedImpacts {
 public:
  void clear();
  void expect(std::size_t most);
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

  struct Other {
    BodyId a;
    Target b;
  };

  void add_other(const Impact& impact);

  std::vector<double> times_;
  std::vector<Record> records_;
  std::vector<Other> others_;  // Who met, where it was not two bodies.
};

}  // namespace carom
