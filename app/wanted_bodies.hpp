// The bodies that `--body` asks for, some of which an emitter may have yet to make.
#pragma once

#include <carom/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace carom::app {

class WantedBodies {
 public:
  /// Each label is a name or a number. Throws `UsageError` for one that the world neither has nor
  /// could come to have within so many steps.
  WantedBodies(const std::vector<std::string>& labels, const World& world, std::uint64_t steps);

  /// Those that exist now, each once.
  std::vector<BodyId> find_in(const World& world);
  /// The labels of those that it has never found.
  [[nodiscard]] std::vector<std::string> missed() const;

 private:
  struct Wanted {
    std::string label;
    BodyId body{};  // Once it has appeared.
  };

  std::vector<Wanted> wanted_;
};

}  // namespace carom::app
