#pragma once

#include "scene_source.hpp"

#include <carom/scene.hpp>

#include <string>

namespace carom::app {

/// Writes a saved run beside the file that the scene came from, or else in the working folder. It
/// is named after the scene and the time, as in spring-2.5s.json, and replaces nothing. Returns its
/// whole path.
std::string save_beside(const SceneSource& source, const Scene& scene);

}  // namespace carom::app
