#include "broad/strangers.hpp"

#include <algorithm>
#include <cstddef>

namespace carom {
namespace {

// Looking around one mover takes about as long as pairing up this many at once.
constexpr std::size_t kKinPerStranger = 32;
// So few cannot make too many pairs, even in a knot.
constexpr std::size_t kMostStrangers = 64;

}  // namespace

bool Strangers::find(const Bodies& bodies, std::span<const std::uint32_t> rows) {
  if (rows.size() < kKinPerStranger) return false;
  const std::uint32_t family = bodies.matter[rows[rows.size() / 2]].filter.family;
  if (family == 0) return false;
  const std::size_t most = std::min(rows.size() / kKinPerStranger, kMostStrangers);
  movers_.clear();
  for (std::uint32_t mover = 0; mover < rows.size(); ++mover) {
    if (bodies.matter[rows[mover]].filter.family == family) continue;
    if (movers_.size() == most) return false;
    movers_.push_back(std::uint32_t{mover});
  }
  return true;
}

void Strangers::find_pairs(std::span<const Envelope> envelopes, EnvelopeIndex& index,
                           std::vector<Pair>& pairs) const {
  pairs.clear();
  for (const std::uint32_t mover : movers_) index.probe(envelopes[mover], mover, pairs);
  // Each finds itself, and two of them find each other.
  std::erase_if(pairs, [&](const Pair& pair) {
    return pair.b <= pair.a && std::binary_search(movers_.begin(), movers_.end(), pair.b);
  });
}

}  // namespace carom
