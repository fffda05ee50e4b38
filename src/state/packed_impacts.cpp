#include "state/packed_impacts.hpp"

namespace carom {

void PackedImpacts::clear() {
  times_.clear();
  records_.clear();
  others_.clear();
}

void PackedImpacts::expect(std::size_t most) {
  make_room(times_, most);
  make_room(records_, most);
  make_room(others_, most / 32 + 1);
}

void PackedImpacts::add_other(const Impact& impact) {
  records_.push_back(
      {{others_.size()}, {}, impact.point, impact.normal, impact.impulse, impact.speed});
  others_.push_back({impact.a.body, impact.b});
}

void PackedImpacts::prefetch(std::size_t index) const {
  carom::prefetch(times_[index]);
  carom::prefetch(records_[index]);
}

void PackedImpacts::unpack(std::size_t index, Impact& impact) const {
  const Record& record = records_[index];
  if (record.b) {
    impact.a = {.body = record.a};
    impact.b = {.body = record.b};
  } else {
    const Other& other = others_[static_cast<std::size_t>(record.a.value)];
    impact.a = {.body = other.a};
    impact.b = other.b;
  }
  impact.time = times_[index];
  impact.point = record.point;
  impact.normal = record.normal;
  impact.impulse = record.impulse;
  impact.speed = record.speed;
}

}  // namespace carom
