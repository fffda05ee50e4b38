#include "draw/labels.hpp"

#include "base/vec2.hpp"
#include "draw/typography.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

namespace carom::draw {
namespace {

// In points.
constexpr double kLabelSize = 12;
constexpr double kAscent = 10;
constexpr double kDescent = 3;
constexpr double kLabelGap = 3;
constexpr double kEdgeGap = 3;

constexpr std::size_t kLabelRounds = 3;

// Costs. Each square point of a thing that is covered costs its weight.
constexpr double kCostOfLaterAnchor = 2;
constexpr double kCostOfGap = 4;       // For each point.
constexpr double kCostOfShift = 1.5;   // For each point.
constexpr double kCostOfCrossing = 4;  // For each point of line.
constexpr double kWeightOfText = 3;
constexpr double kWeightOfShape = 0.25;

double shared_area(const Extent& a, const Extent& b) {
  return std::max(0.0, std::min(a.high.x, b.high.x) - std::max(a.low.x, b.low.x)) *
         std::max(0.0, std::min(a.high.y, b.high.y) - std::max(a.low.y, b.low.y));
}

/// From -1 to 1 each way: how far a box's middle is from its anchor, in halves of its size.
Vec2 side_of(Vec2 way) { return way / largest_component(way); }

}  // namespace

void LabelLayout::reserve(const Extent& box) { obstacles_.push_back({box, kWeightOfText}); }

void LabelLayout::avoid(const Extent& box) { obstacles_.push_back({box, kWeightOfShape}); }

double LabelLayout::cost_of(const Extent& box) const {
  double cost = 0;
  for (const Obstacle& obstacle : obstacles_)
    cost += obstacle.weight * shared_area(box, obstacle.box);
  for (const Segment& line : lines_) {
    if (const std::optional<Segment> part = box.part_of(line)) {
      cost += kCostOfCrossing * length(part->to - part->from);
    }
  }
  return cost;
}

void LabelLayout::add(std::string_view text, Color color, std::span<const Anchor> anchors) {
  const Vec2 room = frame_.viewport.size_in_points();
  std::string words = elided(text, (room.x - 2 * kEdgeGap) / kLabelSize);
  const Vec2 half = Vec2{kLabelSize * text_width(words), kAscent + kDescent} / 2;
  const auto within = [](double at, double reach, double end) {
    return std::max(std::min(at, end - kEdgeGap - reach), kEdgeGap + reach);
  };

  double least = std::numeric_limits<double>::infinity();
  Vec2 middle;
  double lean = 0;
  // Each anchor in turn, and then each again from farther off.
  for (std::size_t rank = 0; rank < kLabelRounds * anchors.size(); ++rank) {
    const double handicap = kCostOfLaterAnchor * static_cast<double>(rank);
    if (least <= handicap) break;
    const Anchor& anchor = anchors[rank % anchors.size()];
    const std::size_t round = rank / anchors.size();
    const double gap = kLabelGap + kAscent * static_cast<double>(round);
    const Vec2 side = side_of(anchor.way);
    const Vec2 wanted = anchor.at + Vec2{side.x * (half.x + gap), side.y * (half.y + gap)};
    const Vec2 held{within(wanted.x, half.x, room.x), within(wanted.y, half.y, room.y)};
    const double cost = handicap + kCostOfGap * (gap - kLabelGap) +
                        kCostOfShift * length(held - wanted) + cost_of({held - half, held + half});
    if (cost < least) std::tie(least, middle, lean) = std::tuple(cost, held, side.x);
  }
  reserve({middle - half, middle + half});

  // The true width is less than the box's, so the text keeps to the end that is by its anchor.
  const int end = static_cast<int>(lean);
  frame_.add(
      Label{.at = frame_.viewport.from_points(middle + Vec2{-end * half.x, half.y - kDescent}),
            .text = std::move(words),
            .size = frame_.viewport.points(kLabelSize),
            .color = color,
            .align = static_cast<Label::Align>(1 - end),
            .halo = frame_.background});
}

}  // namespace carom::draw
