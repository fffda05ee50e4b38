// Whatever lands dully on a crowd is part of it before the interval is out, so it joins in advance.
#pragma once

#include "base/disjoint_sets.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Makes the dull neighbours of crowded bodies crowded too.
void admit_newcomers(const Interval& interval);

/// A pile takes in their neighbours as well, and so on. Any that it left out would have their
/// impacts with it predicted anew in every substep, which for shapes costs far more than contacts.
void spread_piles(const Interval& interval, DisjointSets& sets);

}  // namespace carom
