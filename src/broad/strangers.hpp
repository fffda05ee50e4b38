#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/envelope_index.hpp"
#include "state/bodies.hpp"

namespace carom {

/// Where nearly all movers are of one family, as in a large cloth, nearly all pairs would be listed
/// only to be dropped. It is far quicker to look around each of the few others.
class Strangers {
 public:
  /// `rows` are those of the colliding movers. Returns whether the strangers are that few.
  bool find(const Bodies& bodies, std::span<const std::uint32_t> rows);
  /// If so, lists every pair that one of them is in. The world must not wrap.
  void find_pairs(std::span<const Envelope> envelopes, EnvelopeIndex& index,
                  std::vector<Pair>& pairs) const;

 private:
  std::vector<std::uint32_t> movers_;  // In order.
};

}  // namespace carom
