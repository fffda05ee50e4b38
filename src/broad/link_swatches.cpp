#include "broad/link_swatches.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace carom {
namespace {

constexpr std::uint32_t kNoSwatch = ~0U;
// A swatch reaches this many links beyond its first, so that of a chain stays short.
constexpr int kSwatchDepth = 4;
constexpr std::size_t kMostSwatchLinks = 48;

}  // namespace

void LinkSwatches::refresh(const State& state, const Rigging& rigging) {
  if (std::exchange(layout_, rigging.layout()) == rigging.layout()) return;
  swatches_.clear();
  links_by_row_.clear();
  for (std::vector<std::uint32_t>* const list : {&links_, &rows_, &unsteady_links_}) {
    list->clear();
    list->reserve(2 * rigging.solids().size());  // So that they never move.
  }
  for (const std::uint32_t link : rigging.solids()) {
    for (const End& end : rigging[link]) {
      if (end.moves()) links_by_row_.add(end.row, link);
    }
  }

  swatch_of_.assign(rigging.count(), kNoSwatch);
  for (const std::uint32_t link : rigging.solids()) {
    if (swatch_of_[link] != kNoSwatch) continue;
    swatches_.push_back(survey(state, rigging, grow_from(rigging, link)));
    family_ =
        swatches_.size() == 1 || swatches_.back().family == family_ ? swatches_.back().family : 0;
  }
}

/// Breadth first, among the links that have no swatch yet.
std::span<const std::uint32_t> LinkSwatches::grow_from(const Rigging& rigging, std::uint32_t seed) {
  const std::size_t first = links_.size();
  const auto take = [&](std::uint32_t link) {
    if (swatch_of_[link] != kNoSwatch || links_.size() - first == kMostSwatchLinks) return;
    swatch_of_[link] = static_cast<std::uint32_t>(swatches_.size());
    links_.push_back(link);
  };
  take(seed);
  std::size_t next = first;
  for (int depth = 0; depth < kSwatchDepth; ++depth) {
    for (const std::size_t last = links_.size(); next < last; ++next) {
      for (const End& end : rigging[links_[next]]) {
        if (end.moves() && links_.size() - first < kMostSwatchLinks) {
          links_by_row_.for_each(end.row, take);
        }
      }
    }
  }
  return std::span(links_).subspan(first);
}

LinkSwatches::Swatch LinkSwatches::survey(const State& state, const Rigging& rigging,
                                          std::span<const std::uint32_t> links) {
  const std::size_t first_row = rows_.size();
  const std::size_t first_unsteady = unsteady_links_.size();
  double thickness = 0;
  std::uint32_t family = state.links.link[links[0]].filter.family;
  for (const std::uint32_t row : links) {
    const Link& link = state.links.link[row];
    thickness = std::max(thickness, link.thickness);
    if (link.filter.family != family) family = 0;
    if (!rigging.is_steady(state, row)) {
      unsteady_links_.push_back(row);
      continue;
    }
    for (const End& end : rigging[row]) {
      const auto listed = std::span(rows_).subspan(first_row);
      if (std::find(listed.begin(), listed.end(), end.row) == listed.end())
        rows_.push_back(end.row);
    }
  }
  return {links, std::span(rows_).subspan(first_row),
          std::span(unsteady_links_).subspan(first_unsteady), thickness, family};
}

}  // namespace carom
