#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "broad/envelope_index.hpp"
#include "broad/renewed_envelopes.hpp"

namespace carom {

/// Lists (owner, member) for each copy of a member whose present envelope meets this one.
inline void probe_both(EnvelopeIndex& index, const RenewedEnvelopes& renewed,
                       const Wrapping& wrapping, const Envelope& envelope, std::uint32_t owner,
                       std::vector<Pair>& pairs, Budget& budget) {
  pairs.clear();
  Extent everyone = index.extent();
  everyone.include(renewed.extent());
  wrapping.for_each_image(everyone, envelope.extent(), [&](Image image) {
    const Envelope seen = envelope.moved_by(-wrapping.offset(image));
    const auto first = static_cast<std::ptrdiff_t>(pairs.size());
    budget.spend(index.probe(seen, owner, pairs));
    const auto is_outdated = [&](const Pair& pair) { return renewed.contains(pair.b); };
    pairs.erase(std::remove_if(pairs.begin() + first, pairs.end(), is_outdated), pairs.end());
    budget.spend(renewed.probe(seen, owner, pairs));
    std::for_each(pairs.begin() + first, pairs.end(), [&](Pair& pair) { pair.image = image; });
  });
}

}  // namespace carom
