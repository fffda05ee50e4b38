#pragma once

#include <carom/shapes.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

/// Throws if a number is out of range, or if the fields contradict each other. Whether an outline
/// or a path makes sense shows only when it is traced.
void check_shape(const ShapeDef& shape);

/// As "points[3]".
std::string element_of(std::string_view list, std::size_t index);

}  // namespace carom
