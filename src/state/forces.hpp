#pragma once

#include <carom/forces.hpp>
#include <carom/ids.hpp>

#include "state/roster.hpp"

namespace carom {

struct Forces {
  Roster<ForceId, DragDef> drags;
};

}  // namespace carom
