#pragma once

#include <carom/ids.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// The names of those bodies that have one.
class Names {
 public:
  /// Throws if a body other than `owner` has the name.
  void check_free(std::string_view name, BodyId owner = {}) const;
  /// The name must be free. An empty one leaves the body nameless.
  void set(BodyId body, std::string_view name);

  [[nodiscard]] std::string of(BodyId body) const;
  [[nodiscard]] std::optional<BodyId> find(std::string_view name) const;

 private:
  std::map<std::string, BodyId, std::less<>> bodies_;
  std::map<BodyId, std::string> names_;
};

}  // namespace carom
