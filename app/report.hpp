#pragma once

#include <carom/scene.hpp>

#include <span>
#include <string>

namespace carom::app {

/// A few lines for people: what ran, where its energy went, and which files were written.
std::string readable_report(const Scene& scene, std::span<const std::string> outputs);

}  // namespace carom::app
