#pragma once

#include <cstdint>
#include <span>

#include "forces/mass_tree.hpp"

namespace carom {

/// Gives each mass of a leaf the field of the masses near it, summed pair by pair. Times its
/// response, that is its acceleration. `pulls` are in the order of the tree's masses.
void pull_from_near(const MassTree& tree, std::uint32_t leaf, const InverseSquare& law,
                    bool are_charges, std::span<Vec2> pulls);

}  // namespace carom
