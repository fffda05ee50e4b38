#pragma once

#include "scene/contents.hpp"

namespace carom {

/// Throws `SceneError` if the lists together would make more of anything than a world can hold. It
/// builds nothing, so it is quick however much they ask for.
void check_totals(const Contents& contents);

}  // namespace carom
