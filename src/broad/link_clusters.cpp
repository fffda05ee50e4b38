#include "broad/link_clusters.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace carom {
namespace {

constexpr std::uint32_t kNoCluster = ~0U;
// A cluster reaches this many links beyond its first, so that of a chain stays short.
constexpr int kClusterDepth = 4;
constexpr std::size_t kMostClusterLinks = 48;

}  // namespace

void LinkClusters::refresh(const State& state, const ConstraintGraph& graph) {
  if (std::exchange(layout_, graph.layout()) == graph.layout()) return;
  clusters_.clear();
  links_by_row_.clear();
  for (std::vector<std::uint32_t>* const list : {&links_, &rows_, &unsteady_links_}) {
    list->clear();
    list->reserve(2 * graph.solids().size());  // So that they never move.
  }
  for (const std::uint32_t link : graph.solids()) {
    for (const End& end : graph.peek(link)) {
      if (end.moves()) links_by_row_.add(end.row, link);
    }
  }

  cluster_of_.assign(graph.count(), kNoCluster);
  for (const std::uint32_t link : graph.solids()) {
    if (cluster_of_[link] != kNoCluster) continue;
    clusters_.push_back(survey(state, graph, grow_from(graph, link)));
    family_ =
        clusters_.size() == 1 || clusters_.back().family == family_ ? clusters_.back().family : 0;
  }
}

/// Breadth first, among the links that have no cluster yet.
std::span<const std::uint32_t> LinkClusters::grow_from(const ConstraintGraph& graph,
                                                       std::uint32_t seed) {
  const std::size_t first = links_.size();
  const auto take = [&](std::uint32_t link) {
    if (cluster_of_[link] != kNoCluster || links_.size() - first == kMostClusterLinks) return;
    cluster_of_[link] = static_cast<std::uint32_t>(clusters_.size());
    links_.push_back(link);
  };
  take(seed);
  std::size_t next = first;
  for (int depth = 0; depth < kClusterDepth; ++depth) {
    for (const std::size_t last = links_.size(); next < last; ++next) {
      for (const End& end : graph.peek(links_[next])) {
        if (end.moves() && links_.size() - first < kMostClusterLinks) {
          links_by_row_.for_each(end.row, take);
        }
      }
    }
  }
  return std::span(links_).subspan(first);
}

LinkClusters::Cluster LinkClusters::survey(const State& state, const ConstraintGraph& graph,
                                           std::span<const std::uint32_t> links) {
  const std::size_t first_row = rows_.size();
  const std::size_t first_unsteady = unsteady_links_.size();
  double thickness = 0;
  std::uint32_t family = state.links.all[links[0]].filter.family;
  for (const std::uint32_t row : links) {
    const Link& link = state.links.all[row];
    thickness = std::max(thickness, link.thickness);
    if (link.filter.family != family) family = 0;
    if (!graph.edge(row).is_steady) {
      unsteady_links_.push_back(row);
      continue;
    }
    for (const std::uint32_t body : graph.edge(row).rows) {
      const auto listed = std::span(rows_).subspan(first_row);
      if (std::find(listed.begin(), listed.end(), body) == listed.end()) rows_.push_back(body);
    }
  }
  return {links, std::span(rows_).subspan(first_row),
          std::span(unsteady_links_).subspan(first_unsteady), thickness, family};
}

}  // namespace carom
