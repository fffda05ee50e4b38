#pragma once

#include <rapidcheck.h>

namespace carom::lab {

/// From `low` to `high`. A failing case shrinks toward `low`, and prints under `name`.
inline int pick(const char* name, int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)).as(name);
}

}  // namespace carom::lab
