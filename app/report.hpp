#pragma once

#include <carom/scene.hpp>

#include <span>
#include <string>
#include <string_view>

namespace carom::app {

/// A few lines for people: what ran, where its energy went, what was found, and which files were
/// written.
std::string readable_report(const Scene& scene, std::string_view findings,
                            std::span<const std::string> outputs);

/// One of those lines.
std::string report_row(std::string_view heading, std::string_view text);

}  // namespace carom::app
