#pragma once

#include <carom/scene.hpp>

#include <string>

namespace carom::lab {

/// All that the API tells about a scene, as text with exact numbers. It leaves out the hash, and
/// the sums that a later release may round differently.
std::string inventory(const Scene& scene);
/// The part of that which the first release could tell.
std::string first_inventory(const Scene& scene);

}  // namespace carom::lab
