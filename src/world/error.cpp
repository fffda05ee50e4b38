#include <carom/error.hpp>

namespace carom {

struct Error::Parts {
  std::string field;
  std::string reason;
};

Error::Error(std::string_view field, std::string_view reason)
    : Error(std::string(field).append(": ").append(reason), field, reason) {}

Error::Error(const std::string& message, std::string_view field, std::string_view reason)
    : std::invalid_argument(message),
      parts_(std::make_shared<Parts>(Parts{std::string(field), std::string(reason)})) {}

std::string Error::field() const { return parts_->field; }
std::string Error::reason() const { return parts_->reason; }

}  // namespace carom
