#pragma once

#include <string_view>

#include "state/bodies.hpp"

namespace carom {

/// Forces come in any unit, so their limit is on what they do: throws if the push would accelerate
/// the body beyond kLargest.
void check_push(std::string_view field, const Matter& matter, const Push& push);

}  // namespace carom
