#include "solve/gas/border.hpp"

#include <bit>

#include "base/random.hpp"

namespace carom {

void Border::compare(const Flyer& flyer, bool is_own, double time) {
  const DuoBox swept = flyer.swept(time);
  const PatchGrid::Block touched = grid_.under({vec2(swept.low), vec2(swept.high)});
  if (!is_own && !grid_.includes(touched, patch_)) return;

  std::uint64_t fingerprint = flyer.id.value;
  for (const double part :
       {flyer.position[0], flyer.position[1], flyer.velocity[0], flyer.velocity[1], time}) {
    fingerprint = mix_bits(fingerprint + std::bit_cast<std::uint64_t>(part));
  }
  if (!is_own) {
    balance_ -= mix_bits(fingerprint + patch_);
    return;
  }
  grid_.for_each_in(touched, [&](std::size_t other) {
    if (other != patch_) balance_ += mix_bits(fingerprint + other);
  });
}

}  // namespace carom
