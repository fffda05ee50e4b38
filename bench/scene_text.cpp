#include "scene_text.hpp"

#include <fmt/core.h>

#include <iterator>

namespace carom::bench {

std::string scene_text(const Workload& workload) {
  const WorldDef& world = workload.world;
  std::string text = fmt::format(
      R"({{"size":[{},{}],"gravity":[{},{}],"rate":{},"sleep":{},"restitution":{},"friction":{},)",
      world.size.x, world.size.y, world.gravity.x, world.gravity.y, world.rate, world.sleep,
      world.restitution, world.friction);
  const auto out = std::back_inserter(text);
  const auto part_items = [&] {
    if (text.back() != '[') text += ',';
  };

  text += R"("bodies":[)";
  for (std::size_t index = 0; index < workload.discs.size(); ++index) {
    const DiscDef& disc = workload.discs[index];
    part_items();
    fmt::format_to(out, R"({{"position":[{},{}],"velocity":[{},{}],"radius":{})", disc.position.x,
                   disc.position.y, disc.velocity.x, disc.velocity.y, disc.radius);
    if (!workload.rods.empty()) fmt::format_to(out, R"(,"name":"{}")", index);
    if (disc.mass) fmt::format_to(out, R"(,"mass":{})", *disc.mass);
    if (disc.fixed) text += R"(,"fixed":true)";
    if (!disc.collides) text += R"(,"collides":false)";
    text += '}';
  }

  text += R"(],"rods":[)";
  for (const Rod& rod : workload.rods) {
    part_items();
    fmt::format_to(out, R"({{"from":"{}","to":"{}"}})", rod.from, rod.to);
  }
  text += "]}";
  return text;
}

}  // namespace carom::bench
