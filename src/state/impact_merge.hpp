#pragma once

#include <carom/reports.hpp>

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "base/calendar_queue.hpp"
#include "base/once.hpp"
#include "state/packed_impacts.hpp"

namespace carom {

/// Makes several lists of impacts, each in time order, into one, and keeps that.
class ImpactMerge {
 public:
  struct Source {
    std::span<const PackedImpacts> lists;
    double start = 0;  // Of the step, in seconds.
    double duration = 0;
  };

  ImpactMerge() = default;
  // Another thread may be at work in the original, so a copy starts afresh.
  ImpactMerge(const ImpactMerge& /*other*/) {}
  ImpactMerge(ImpactMerge&& /*other*/) noexcept {}
  ImpactMerge& operator=(const ImpactMerge& other) {
    if (this != &other) forget();
    return *this;
  }
  ImpactMerge& operator=(ImpactMerge&& /*other*/) noexcept {
    forget();
    return *this;
  }
  ~ImpactMerge() = default;

  /// Any number of threads may ask at once. The source must stay the same until forget().
  std::span<const Impact> result(const Source& source);
  void forget() { ++round_; }

 private:
  /// The first impact of a list that is not yet merged.
  struct Head {
    double time;
    std::uint32_t list;
    std::uint32_t index;

    friend bool operator<(const Head& a, const Head& b) {
      return std::tie(a.time, a.list) < std::tie(b.time, b.list);
    }
  };

  void run(const Source& source);

  Once once_;
  std::uint64_t round_ = 1;
  std::vector<Impact> result_;
  CalendarQueue<Head> heads_;
};

}  // namespace carom
