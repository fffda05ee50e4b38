#pragma once

#include <carom/world.hpp>

namespace carom {

/// Whether a temperature and a pressure mean anything: there are at least 20 free bodies, and most
/// of them have no link, joint or lasting contact.
bool is_like_a_gas(const World& world);

}  // namespace carom
