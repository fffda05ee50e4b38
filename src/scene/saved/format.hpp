#pragma once

#include <carom/scene.hpp>

#include "scene/json5.hpp"

namespace carom {

/// Of scenes and saved runs alike.
constexpr int kFormatVersion = 1;

/// What tells a saved run from a scene.
constexpr const char* kSavedRunKey = "saved_run";

/// Throws `SceneError`.
Scene open_saved_run(json5::Value root, const SceneOptions& options);

}  // namespace carom
