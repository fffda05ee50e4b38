#include "scene/census.hpp"

#include <carom/builders.hpp>
#include <carom/error.hpp>
#include <carom/limits.hpp>
#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scene/builders.hpp"
#include "scene/fields.hpp"
#include "scene/links.hpp"
#include "world/check.hpp"
#include "world/cloth.hpp"

namespace carom {
namespace {

using json5::Value;

/// How many things of one kind have been asked for so far.
class Total {
 public:
  Total(std::size_t most, std::string_view things) : most_(most), things_(things) {}

  /// Throws `Error` about the field.
  void add(std::string_view field, std::uint64_t more) {
    check_room(field, count_, more, most_, things_);
    count_ += static_cast<std::size_t>(more);
  }

  /// One for each item.
  void add_items(const std::optional<Value>& list) {
    if (!list) return;
    const std::size_t count = list->items().count();
    if (count > most_) list->must_be("a list of at most " + std::to_string(most_));
    try {
      add("", count);
    } catch (const Error& error) {
      blame(*list, error);
    }
  }

 private:
  std::size_t most_;
  std::string_view things_;
  std::size_t count_ = 0;
};

void count_each(const std::optional<Value>& list, const auto& count) {
  if (!list) return;
  for (const Value item : list->items()) {
    try {
      count(item);
    } catch (const SceneError&) {
      throw;  // It has its place already.
    } catch (const Error& error) {
      blame(item, error);
    }
  }
}

template <typename Def>
std::uint64_t count_in(Value item) {
  std::size_t count = Def{}.count;
  if (const std::optional<Value> given = find_key(item, "count")) read(*given, count);
  return count;
}

/// The corners that a shape's `sides` asks for. Those of an outline are counted as it is built.
std::uint64_t corners_in_shape(Value shape) {
  std::optional<std::size_t> sides;
  if (const std::optional<Value> given = find_key(shape, "sides")) read(*given, sides);
  // One with too many is refused by itself.
  return sides.value_or(0) <= limits::kMaxCorners ? sides.value_or(0) : 0;
}

std::uint64_t corners_in(Value body) {
  std::uint64_t corners = corners_in_shape(body);
  if (const std::optional<Value> shapes = find_key(body, "shapes")) {
    for (const Value shape : shapes->items()) corners += corners_in_shape(shape);
  }
  return corners <= limits::kMaxCorners ? corners : 0;
}

/// A few bytes can ask for a polygon of many corners. An emitter holds one such body as a pattern.
void check_corner_total(const Contents& contents) {
  Total corners(limits::kMaxCornersInWorld, "corners");
  for (const auto& list : {contents.bodies, contents.emitters}) {
    count_each(list, [&](Value body) { corners.add("", corners_in(body)); });
  }
  count_each(contents.rows, [&](Value row) {
    if (const std::optional<Value> first = find_key(row, "first")) {
      corners.add("count", count_in<RowDef>(row) * corners_in(*first));
    }
  });
  count_each(contents.scatter, [&](Value scatter) {
    corners.add("count", count_in<ScatterDef>(scatter) * corners_in(scatter));
  });
}

}  // namespace

void check_totals(const Contents& contents) {
  Total(limits::kMaxWalls, "walls").add_items(contents.walls);
  Total(limits::kMaxEmitters, "emitters").add_items(contents.emitters);
  Total(limits::kMaxForces, "forces").add_items(contents.forces);
  Total joints(limits::kMaxJoints, "joints");
  for (const auto& list :
       {contents.hinges, contents.sliders, contents.welds, contents.wheels, contents.gears}) {
    joints.add_items(list);
  }

  Total bodies(limits::kMaxBodies, "bodies");
  Total links(limits::kMaxLinks, "links");
  bodies.add_items(contents.bodies);
  for (const auto& list : {contents.springs, contents.rods, contents.ropes}) links.add_items(list);
  count_each(contents.rows, [&](Value row) { bodies.add("count", count_in<RowDef>(row)); });
  count_each(contents.scatter,
             [&](Value scatter) { bodies.add("count", count_in<ScatterDef>(scatter)); });
  count_each(contents.cloths, [&](Value cloth) {
    ClothDef def;
    read(cloth, def);
    const ClothSize size = size_of(def);
    bodies.add("rows", size.nodes);
    links.add("rows", size.links);
  });
  count_each(contents.chains, [&](Value chain) {
    const std::uint64_t count = count_in<ChainDef>(chain);
    links.add("count", count);
    // A body at an end stands in for a node.
    const std::uint64_t hosts = bodies_named_by(chain).size();
    if (count > 0) bodies.add("count", count + 1 - hosts);
  });
  count_each(contents.blobs, [&](Value blob) {
    const std::uint64_t count = count_in<BlobDef>(blob);
    bodies.add("count", count);
    links.add("count", count);
  });
  check_corner_total(contents);
}

}  // namespace carom
