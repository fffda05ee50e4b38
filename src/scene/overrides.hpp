#pragma once

#include "scene/json5.hpp"

#include <string_view>

namespace carom {

/// Changes the document as `KEY=VALUE` says; `SceneOptions::overrides` tells how. Whatever it
/// leaves alone keeps its place in the text, for messages. Throws `SceneError`.
void apply_override(json5::Document& document, std::string_view assignment);

}  // namespace carom
