#include "measure/gas.hpp"

#include <cstddef>
#include <vector>

namespace carom {

bool is_like_a_gas(const World& world) {
  constexpr std::size_t kFewest = 20;
  std::vector<BodyId> bodies = world.bodies();
  std::erase_if(bodies, [&](BodyId body) { return world.fixed(body) || world.driven(body); });
  if (bodies.size() < kFewest) return false;

  // So many are asked, evenly spread.
  std::size_t loose = 0;
  for (std::size_t asked = 0; asked < kFewest; ++asked) {
    const BodyId body = bodies[asked * bodies.size() / kFewest];
    if (world.links(body).empty() && world.joints(body).empty() && world.contacts(body).empty()) {
      ++loose;
    }
  }
  return 2 * loose > kFewest;
}

}  // namespace carom
