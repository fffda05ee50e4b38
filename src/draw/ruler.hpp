#pragma once

#include "draw/frame.hpp"
#include "draw/labels.hpp"

#include <string>

namespace carom::draw {

/// Level, and of a round length.
Segment usual_ruler(const Viewport& viewport);

/// Its length, and unless that is 0, its angle from x toward y: "2.5 m at 30°".
std::string reading_of(const Segment& ruler, const std::string& unit);

bool is_on_ruler(const Segment& ruler, const Viewport& viewport, Vec2 place);

/// Its marked edge runs between the two ends.
void add_ruler(Frame& frame, const Segment& ruler, const std::string& unit, LabelLayout& labels);

}  // namespace carom::draw
