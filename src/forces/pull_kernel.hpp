#pragma once

#include <cstdint>
#include <span>

#include "forces/mass_tree.hpp"

namespace carom {

/// Gives each mass of a leaf its acceleration by the masses near it, summed pair by pair.
/// `accelerations` are in the order of the tree's masses.
void pull_from_near(const MassTree& tree, std::uint32_t leaf, const InverseSquare& law,
                    std::span<Vec2> accelerations);

}  // namespace carom
