#pragma once

#include <carom/ids.hpp>
#include <carom/reports.hpp>
#include <carom/world.hpp>

#include <string>

namespace carom {

/// What outputs call a body or a link: its name, or else its number.
std::string label(const World& world, BodyId body);
std::string label(const World& world, LinkId link);

/// A warning as one line, with when it began and how often it came.
std::string describe(const Warning& warning);

}  // namespace carom
