#include "traces.hpp"

#include "scene/labels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <utility>

namespace carom::python {
namespace {

using EnergyNumbers = std::array<double, sizeof(Energy) / sizeof(double)>;
constexpr std::size_t kTotalsWidth = 3 + std::tuple_size_v<EnergyNumbers>;

std::vector<BodyId> all_of_kind(const World& world, BodyId /*kind*/) { return world.bodies(); }
std::vector<LinkId> all_of_kind(const World& world, LinkId /*kind*/) { return world.links(); }
std::vector<JointId> all_of_kind(const World& world, JointId /*kind*/) { return world.joints(); }

/// From the row `first` on.
void keep_every_second_row(std::vector<double>& rows, std::size_t width, std::size_t first) {
  std::size_t kept = 0;
  for (std::size_t at = first * width; at < rows.size(); at += 2 * width) {
    for (std::size_t column = 0; column < width; ++column) rows[kept++] = rows[at + column];
  }
  rows.resize(kept);
}

}  // namespace

template <typename IdType>
TracesOf<IdType>::TracesOf(TraceDef def) {
  const auto known = properties(IdType{});
  for (const std::string& name : def.columns) {
    const auto found = std::ranges::find(known, name, &Property<IdType>::name);
    if (found == known.end()) throw Error(name, "cannot be recorded");
    columns_.push_back(&*found);
  }
  if (!def.ids) return;
  chosen_.emplace();
  for (const std::uint64_t id : *def.ids) chosen_->push_back({id});
}

template <typename IdType>
std::size_t TracesOf<IdType>::sample(const World& world, std::size_t index) {
  std::optional<Labels> labels;
  std::size_t added = 0;
  for (const IdType id : chosen_ ? *chosen_ : all_of_kind(world, IdType{})) {
    if (chosen_ && !world.contains(id)) continue;
    const auto [place, is_new] = places_.try_emplace(id, traces.size());
    if (is_new) {
      if (!labels) labels.emplace(world);
      traces.push_back({.id = id.value, .label = labels->of(id), .first = index, .rows = {}});
    }
    std::vector<double>& rows = traces[place->second].rows;
    for (const Property<IdType>* column : columns_) rows.push_back(column->of(world, id));
    added += columns_.size();
  }
  return added;
}

template <typename IdType>
std::size_t TracesOf<IdType>::thin() {
  std::size_t left = 0;
  for (Trace& trace : traces) {
    keep_every_second_row(trace.rows, columns_.size(), trace.first % 2);
    trace.first = (trace.first + 1) / 2;
    left += trace.rows.size();
  }
  return left;
}

Traces::Traces(std::uint64_t stride, std::size_t most_bytes, TraceDef of_bodies, TraceDef of_links,
               TraceDef of_joints)
    : Sampler(stride),
      bodies(std::move(of_bodies)),
      links(std::move(of_links)),
      joints(std::move(of_joints)),
      most_numbers_(most_bytes / sizeof(double)) {}

void Traces::sample(const World& world) {
  const std::size_t index = totals.size() / kTotalsWidth;
  const Vec2 momentum = world.momentum();
  const auto energy = std::bit_cast<EnergyNumbers>(world.energy());
  totals.insert(totals.end(), {world.time(), momentum.x, momentum.y});
  totals.insert(totals.end(), energy.begin(), energy.end());
  numbers_ += kTotalsWidth + bodies.sample(world, index) + links.sample(world, index) +
              joints.sample(world, index);
}

bool Traces::thin() {
  if (numbers_ <= most_numbers_ || totals.size() <= 2 * kTotalsWidth) return false;
  keep_every_second_row(totals, kTotalsWidth, 0);
  numbers_ = totals.size() + bodies.thin() + links.thin() + joints.thin();
  return true;
}

template class TracesOf<BodyId>;
template class TracesOf<LinkId>;
template class TracesOf<JointId>;

}  // namespace carom::python
