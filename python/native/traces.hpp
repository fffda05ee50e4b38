// The numbers of a run, as columns for NumPy.
#pragma once

#include "measure/properties.hpp"
#include "runner.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace carom::python {

/// What to record of one kind of thing.
struct TraceDef {
  std::vector<std::string> columns;               ///< Properties, by their names in formulas.
  std::optional<std::vector<std::uint64_t>> ids;  ///< If unset, all that there are or will be.
};

/// A row for each sample, from the `first` that the thing was there for.
struct Trace {
  std::uint64_t id = 0;
  std::string label;
  std::size_t first = 0;
  std::vector<double> rows;
};

template <typename IdType>
class TracesOf {
 public:
  explicit TracesOf(TraceDef def);

  /// Returns how many numbers it added.
  std::size_t sample(const World& world, std::size_t index);
  /// Keeps the samples of even index, and returns how many numbers are left.
  std::size_t thin();

  std::vector<Trace> traces;  ///< In order of creation.

 private:
  std::vector<const Property<IdType>*> columns_;
  std::optional<std::vector<IdType>> chosen_;
  std::unordered_map<IdType, std::size_t> places_;
};

/// Of bodies, links and joints, and of the world as a whole.
class Traces : public Sampler {
 public:
  Traces(std::uint64_t stride, std::size_t most_bytes, TraceDef of_bodies, TraceDef of_links,
         TraceDef of_joints);

  /// For each sample: the time, the momentum, and then `Energy` as it lies in memory.
  std::vector<double> totals;
  TracesOf<BodyId> bodies;
  TracesOf<LinkId> links;
  TracesOf<JointId> joints;

 private:
  void sample(const World& world) override;
  bool thin() override;

  std::size_t most_numbers_;
  std::size_t numbers_ = 0;
};

/// Of one quantity.
class Samples : public Sampler {
 public:
  Samples(std::uint64_t stride, Quantity quantity)
      : Sampler(stride), quantity_(std::move(quantity)) {}

  std::vector<double> values;

 private:
  void sample(const World& world) override { values.push_back(quantity_(world)); }

  Quantity quantity_;
};

/// One of the command's tables.
template <typename Table>
class Rows : public Observer {
 public:
  /// The world must outlive it.
  explicit Rows(const World& world) : table_(world) {}

  void observe(const World& /*world*/, std::uint64_t step) override {
    if (step == 0) {
      csv = table_.header();
    } else {
      table_.write_rows([&](std::string_view row) { csv += row; });
    }
  }

  std::string csv;

 private:
  Table table_;
};

}  // namespace carom::python
