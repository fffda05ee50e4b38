#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace carom {

/// A bad value or a stale id. The call that throws it leaves the world as it was.
/// `what()` reads "radius: must be above 0, got -1".
class Error : public std::invalid_argument {
 public:
  Error(std::string_view field, std::string_view reason);

  /// The field or argument at fault, such as "radius" or "points[2]".
  [[nodiscard]] std::string field() const;
  /// The message without the field.
  [[nodiscard]] std::string reason() const;

 protected:
  Error(const std::string& message, std::string_view field, std::string_view reason);

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;  // Shared, so that copying the exception cannot throw.
};

}  // namespace carom
