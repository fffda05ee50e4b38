#pragma once

#include <carom/forces.hpp>

#include <array>
#include <cstdint>

namespace carom {

/// The velocity of a wind's air: its mean, plus a fixed pattern of eddies that it carries along
/// (Taylor's frozen turbulence). So a gust runs down a flag as a wave.
class Gusts {
 public:
  Gusts(const WindDef& def, std::uint64_t seed, double time);

  [[nodiscard]] Vec2 air_at(Vec2 position) const;

 private:
  struct Eddy {
    Vec2 wave;  // Radians for each unit of length.
    double phase = 0;
    Vec2 along;  // The amplitudes of its cosine and its sine.
    Vec2 across;
  };

  Vec2 mean_;
  bool is_steady_;
  std::array<Eddy, 3> eddies_{};
};

}  // namespace carom
