#include "impacts/stronge.hpp"

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"
#include "collide/time_of_impact.hpp"

namespace carom {
namespace {

/// An impact under way, with the normal impulse for its clock (Routh's method). The speeds are
/// linear in that until the slip ends, and linear again after.
class Collision {
 public:
  Collision(const PointResponse& response, double opening, double slip, double restitution)
      : response_(response), opening_(opening), slip_(slip), kept_(square(restitution)) {}

  /// Goes on with `ratio` of tangential impulse to each of normal, for at most `most` of that.
  /// Returns whether the impact ended.
  bool go_on(double ratio, double most) {
    const double rate = response_.normal + ratio * response_.coupling;
    if (opening_ < 0) {
      // Friction may drive a corner in harder, for as long as it slips (Painlevé's paradox).
      const double to_stop = rate > 0 ? -opening_ / rate : kNever;
      const double impulse = std::min(to_stop, most);
      taken_ -= advance(ratio, impulse);
      if (impulse < to_stop) return false;
      most -= impulse;
      opening_ = 0;
    }

    const double owed = kept_ * taken_ - given_;
    if (owed <= 0) return true;
    const double to_end = 2 * owed / (opening_ + std::sqrt(square(opening_) + 2 * rate * owed));
    given_ += advance(ratio, std::min(to_end, most));
    return to_end <= most;
  }

  [[nodiscard]] PointImpulse result() const {
    return {normal_, tangent_, (1 - kept_) * taken_, heat_};
  }

 private:
  /// Returns the work along the normal.
  double advance(double ratio, double impulse) {
    const double opened = (response_.normal + ratio * response_.coupling) * impulse;
    const double slipped = (response_.coupling + ratio * response_.tangent) * impulse;
    const double work = (opening_ + opened / 2) * impulse;
    heat_ -= (slip_ + slipped / 2) * ratio * impulse;
    opening_ += opened;
    slip_ += slipped;
    normal_ += impulse;
    tangent_ += ratio * impulse;
    return work;
  }

  PointResponse response_;
  double opening_;
  double slip_;
  double kept_;
  double normal_ = 0;
  double tangent_ = 0;
  double taken_ = 0;
  double given_ = 0;
  double heat_ = 0;
};

}  // namespace

PointImpulse strike(const PointResponse& response, double opening, double slip, double restitution,
                    double friction) {
  Collision collision(response, opening, slip, restitution);
  if (slip != 0) {
    const double ratio = slip > 0 ? -friction : friction;
    const double rate = response.coupling + ratio * response.tangent;
    if (collision.go_on(ratio, rate * slip < 0 ? -slip / rate : kNever)) return collision.result();
  }
  // It sticks if friction can hold it, and otherwise slips the way that the normal force drives it.
  const double to_stick = response.tangent > 0 ? -response.coupling / response.tangent : 0;
  collision.go_on(std::clamp(to_stick, -friction, friction), kNever);
  return collision.result();
}

}  // namespace carom
