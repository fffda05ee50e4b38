#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/lists.hpp"
#include "state/constraint_graph.hpp"

namespace carom {

/// The solid links, in small connected groups. They last for as long as the constraint graph's
/// layout does.
class LinkClusters {
 public:
  struct Cluster {
    std::span<const std::uint32_t> links;
    // Between them, these two bound it.
    std::span<const std::uint32_t> rows;  // The ends of its steady links.
    std::span<const std::uint32_t> unsteady_links;
    double thickness = 0;      // The greatest.
    std::uint32_t family = 0;  // If its links share one.
  };

  void refresh(const State& state, const ConstraintGraph& graph);

  [[nodiscard]] std::span<const Cluster> all() const { return clusters_; }
  [[nodiscard]] std::uint32_t cluster_of(std::uint32_t link) const { return cluster_of_[link]; }
  /// The solid links that end on each moving body.
  [[nodiscard]] const Lists<std::uint32_t>& links_by_row() const { return links_by_row_; }
  /// Of all solid links, if they share one.
  [[nodiscard]] std::uint32_t family() const { return family_; }

 private:
  std::span<const std::uint32_t> grow_from(const ConstraintGraph& graph, std::uint32_t seed);
  Cluster survey(const State& state, const ConstraintGraph& graph,
                 std::span<const std::uint32_t> links);

  std::uint64_t layout_ = 0;
  std::vector<Cluster> clusters_;
  std::vector<std::uint32_t> cluster_of_;
  Lists<std::uint32_t> links_by_row_;
  std::uint32_t family_ = 0;
  // What the clusters' spans point into.
  std::vector<std::uint32_t> links_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> unsteady_links_;
};

}  // namespace carom
