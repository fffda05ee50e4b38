#include "dynamics/minimum_degree.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/assert.hpp"

namespace carom {

void MinimumDegree::begin(std::size_t bodies) {
  rows_.clear();
  queue_.clear();
  bodies_.clear();
  bodies_.resize(bodies, {});
}

void MinimumDegree::add_row(const Bodies& bodies) {
  const auto row = static_cast<std::uint32_t>(rows_.size());
  rows_.push_back({bodies});
  for (std::uint32_t at = 0; at < bodies.size(); ++at) {
    if (bodies[at] != kNoBody) attach(bodies[at], 3 * row + at);
  }
  if (std::ranges::min(bodies) == kNoBody) enqueue(row, 0);
}

/// `visit(end)` may attach that end elsewhere.
template <typename Visit>
void MinimumDegree::for_each_end(End first, const Visit& visit) {
  while (first != kNoEnd) visit(std::exchange(first, rows_[first / 3].next[first % 3]));
}

void MinimumDegree::attach(std::uint32_t body, End end) {
  rows_[end / 3].bodies[end % 3] = body;
  rows_[end / 3].next[end % 3] = std::exchange(bodies_[body].first, end);
  ++bodies_[body].degree;
}

void MinimumDegree::enqueue(std::uint32_t row, std::uint64_t degree) {
  queue_.push_back(rows_[row].key = degree << 32U | row);
  std::push_heap(queue_.begin(), queue_.end(), std::greater{});
}

// Rows that join the same bodies cost nothing once one has gone, so they do not count.
void MinimumDegree::enqueue_rows_of(std::uint32_t body) {
  const auto for_each_other = [&](End end, const auto& visit) {
    for (const std::uint32_t other : rows_[end / 3].bodies) {
      if (other != body && other != kNoBody) visit(bodies_[other]);
    }
  };
  const End first = bodies_[body].first;
  for_each_end(first, [&](End end) { for_each_other(end, [](Body& other) { other.shared = 0; }); });
  for_each_end(first, [&](End end) { for_each_other(end, [](Body& other) { ++other.shared; }); });
  for_each_end(first, [&](End end) {
    std::uint64_t beyond = 0;
    std::uint32_t shared = 1;
    for_each_other(end, [&](const Body& other) {
      beyond += other.degree - other.shared;
      shared = std::max(shared, other.shared);
    });
    enqueue(end / 3, bodies_[body].degree - shared + beyond);
  });
}

std::uint32_t MinimumDegree::take_cheapest() {
  while (true) {
    CAROM_ASSERT(!queue_.empty());
    std::pop_heap(queue_.begin(), queue_.end(), std::greater{});
    const std::uint64_t key = queue_.back();
    queue_.pop_back();
    const auto row = static_cast<std::uint32_t>(key);
    if (!rows_[row].is_gone && key == rows_[row].key) return row;
  }
}

/// Merges its bodies. Returns how many rows it was coupled with.
std::uint32_t MinimumDegree::eliminate(std::uint32_t row) {
  rows_[row].is_gone = true;
  Bodies merged = rows_[row].bodies;
  std::ranges::sort(merged);
  const std::uint32_t kept = merged[0];
  for (const std::uint32_t body : merged) {
    if (body == kNoBody) break;
    for_each_end(std::exchange(bodies_[body], {}).first, [&](End end) {
      Node& other = rows_[end / 3];
      other.bodies[end % 3] = kNoBody;
      if (!other.is_gone && std::ranges::count(other.bodies, kept) == 0) attach(kept, end);
    });
  }
  if (kept == kNoBody) return 0;
  enqueue_rows_of(kept);
  return bodies_[kept].degree;
}

bool MinimumDegree::find(std::uint64_t most_cost, std::span<std::uint32_t> order) {
  CAROM_ASSERT(order.size() == rows_.size());
  for (std::uint32_t body = 0; body < bodies_.size(); ++body) enqueue_rows_of(body);
  std::uint64_t cost = 0;
  for (std::uint32_t& row : order) {
    row = take_cheapest();
    const std::uint64_t degree = eliminate(row);
    cost += degree * (degree + 1) / 2;
    if (cost > most_cost) return false;
  }
  return true;
}

}  // namespace carom
