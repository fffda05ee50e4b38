#pragma once

#include "wide/manifold_kernel.hpp"

namespace carom {

/// The narrow phase, for a block whose bodies all have hulls.
void find_points_of_hulls(const ManifoldBlock& block, const ManifoldStart& start,
                          const WideColumns& columns, FoundPoints& found);

}  // namespace carom
