#pragma once

#include <carom/reports.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "base/once.hpp"
#include "state/packed_impacts.hpp"

namespace carom {

/// Makes several lists of impacts, each in time order, into one, and keeps that. It takes them a
/// *spell* of the step at a time, which is short enough to be sorted within the cache.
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
  struct Entry {
    double time;
    std::uint32_t list;
    std::uint32_t index;
  };

  void run(const Source& source);
  void move_on(std::span<const PackedImpacts> lists, double until);
  void sort(std::span<const PackedImpacts> lists, double start, double end);

  Once once_;
  std::uint64_t round_ = 1;
  std::vector<Impact> result_;
  std::vector<std::span<const double>> times_;  // For each list: those of the present spell.
  std::vector<std::uint32_t> bucket_ends_;
  std::vector<Entry> order_;
};

}  // namespace carom
