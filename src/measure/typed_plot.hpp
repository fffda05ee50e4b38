#pragma once

#include <carom/lessons.hpp>

#include <string_view>

namespace carom {

/// A plot as it is typed on one line: "a.y, b.y vs a.x theory a.x^2". The last two parts may be
/// left out. The formulas are not checked here.
PlotDef typed_plot(std::string_view text);

}  // namespace carom
