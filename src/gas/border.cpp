#include "gas/border.hpp"

#include "base/fingerprint.hpp"

namespace carom {

void Border::compare(const Flyer& flyer, bool is_own, double time) {
  const DuoBox swept = flyer.swept(time);
  const auto compare_copy = [&](Duo shift) {
    const UniformGrid::Block touched = grid_.under(swept.moved_by(shift));
    if (!is_own && !touched.includes(place_)) return;

    const std::uint64_t fingerprint =
        fingerprint_of(flyer.id.value, bits_in(flyer.position[0]), bits_in(flyer.position[1]),
                       bits_in(flyer.velocity[0]), bits_in(flyer.velocity[1]), bits_in(time));
    if (!is_own) {
      balance_ -= mix_bits(fingerprint + patch_);
      return;
    }
    grid_.for_each_in(touched, [&](std::size_t other) {
      if (other != patch_) balance_ += mix_bits(fingerprint + other);
    });
  };
  wrapping_.for_each_copy(swept, compare_copy);
}

}  // namespace carom
