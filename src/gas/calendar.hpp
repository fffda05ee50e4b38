#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/room.hpp"

namespace carom {

/// An impact that will happen, unless one of its discs has another first.
struct Date {
  double time = 0;
  std::uint32_t a = 0;           // A flyer.
  std::uint32_t b = 0;           // Another, or `a` again if it meets a surface.
  std::uint32_t surface = 0;     // In that case.
  std::uint32_t made_after = 0;  // The number of the last impact when it was predicted.

  [[nodiscard]] bool is_with_surface() const { return a == b; }
  [[nodiscard]] bool is_between_same(const Date& other) const {
    return a == other.a && b == other.b && surface == other.surface;
  }
  template <typename Visit>
  void for_each_disc(const Visit& visit) const {
    for (const std::uint32_t disc : {a, b}) {
      visit(disc);
      if (is_with_surface()) return;
    }
  }
};

/// Dates in time order. It has so many *days* that few hold more than one date, so it needs no
/// sorting, and a bit for each day tells where the next is.
class Calendar {
 public:
  /// For dates from time 0 to `duration`, among so many discs.
  void reset(std::size_t discs, double duration) {
    days_per_second_ = static_cast<double>(discs) / duration;
    firsts_.clear();
    refit(firsts_, discs + 1);
    busy_.clear();
    refit(busy_, discs / kDaysInWord + 1);
    if (entries_.empty()) refit(entries_, discs / 2 + 2);
    noted_ = filed_ = taken_ = word_ = 0;
    work_ = 0;
  }

  /// The date is not on the calendar until file() is called.
  void note(const Date& date) {
    if (++noted_ == entries_.size()) [[unlikely]]
      refit(entries_, std::max(entries_.capacity(), entries_.size() + 1));
    entries_[noted_].date = date;
  }

  /// Whether a day is taken is a coin toss, which costs least once the date's time is long known.
  void file() {
    Entry* const entries = entries_.data();
    for (std::size_t index = filed_ + 1; index <= noted_; ++index) {
      const double time = entries[index].date.time;
      const auto day = static_cast<std::size_t>(static_cast<int>(time * days_per_second_));
      std::uint32_t* link = &firsts_[day];
      for (; *link != kEnd && entries[*link].date.time < time; ++work_) link = &entries[*link].next;
      entries[index].next = std::exchange(*link, static_cast<std::uint32_t>(index));
      busy_[day / kDaysInWord] |= std::uint64_t{1} << day % kDaysInWord;
      word_ = std::min(word_, day / kDaysInWord);
    }
    filed_ = noted_;
  }

  [[nodiscard]] std::size_t size() const { return filed_ - taken_; }

  /// Removes the earliest date.
  const Date& take() {
    while (busy_[word_] == 0) ++word_;
    const std::uint64_t busy = busy_[word_];
    std::uint32_t& first = firsts_[word_ * kDaysInWord + std::countr_zero(busy)];
    const Entry& entry = entries_[first];
    first = entry.next;
    if (entry.next == kEnd) busy_[word_] = busy & (busy - 1);
    ++taken_;
    return entry.date;
  }

  /// How many dates it has stepped over in busy days.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  static constexpr std::uint32_t kEnd = 0;  // The first entry is not used.
  static constexpr std::size_t kDaysInWord = 64;

  struct Entry {
    Date date;
    std::uint32_t next = kEnd;  // On the same day.
  };

  double days_per_second_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> firsts_;  // For each day.
  std::vector<std::uint64_t> busy_;    // A bit for each day.
  std::size_t noted_ = 0;
  std::size_t filed_ = 0;
  std::size_t taken_ = 0;
  std::size_t word_ = 0;  // Of busy_. Those before it are empty.
  std::uint64_t work_ = 0;
};

}  // namespace carom
