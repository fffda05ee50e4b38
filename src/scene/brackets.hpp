// A parser finds that a bracket is missing only some way on. The lines and their indentation tell
// where it was left out.
#pragma once

#include "scene/source.hpp"

#include <cstddef>

namespace carom::json5 {

/// The text is sound up to the offset `stuck`, where it ends or has a token that would need another
/// nesting. Throws `SceneError` if the end of an earlier line is the likely cause.
void blame_missing_bracket(const Source& source, std::size_t stuck);

}  // namespace carom::json5
