#include "gas/subdomain.hpp"

#include "base/fingerprint.hpp"

namespace carom {

void Subdomain::compare(const Particle& particle, bool is_own, double time) {
  const DuoBox swept = particle.swept(time);
  const auto compare_copy = [&](Duo shift) {
    const UniformGrid::Block touched = grid_.under(swept.moved_by(shift));
    if (!is_own && !touched.includes(place_)) return;

    const std::uint64_t fingerprint = fingerprint_of(
        particle.id.value, bits_in(particle.position[0]), bits_in(particle.position[1]),
        bits_in(particle.velocity[0]), bits_in(particle.velocity[1]), bits_in(time));
    if (!is_own) {
      checksum_ -= mix_bits(fingerprint + index_);
      return;
    }
    grid_.for_each_in(touched, [&](std::size_t other) {
      if (other != index_) checksum_ += mix_bits(fingerprint + other);
    });
  };
  wrapping_.for_each_copy(swept, compare_copy);
}

}  // namespace carom
