#pragma once

#include <carom/ids.hpp>
#include <carom/reports.hpp>
#include <carom/world.hpp>

#include <string>
#include <string_view>

#include "scene/fields.hpp"

namespace carom {

/// What outputs call a body. `Labels` is quicker for many.
std::string label(const World& world, BodyId body);

/// A warning as one line, with when it began and how often it came.
std::string describe(const Warning& warning, std::string_view time_unit = "s");

/// The summary, with more keys after its own.
std::string summary_json(const World& world, const Fields& more);

}  // namespace carom
