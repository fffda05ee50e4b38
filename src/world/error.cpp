#include <carom/error.hpp>

#include <algorithm>

namespace carom {
namespace {

constexpr std::string_view kSeparator = ": ";

}  // namespace

Error::Error(std::string_view field, std::string_view reason)
    : std::invalid_argument(std::string(field).append(kSeparator).append(reason)),
      field_length_(field.size()) {}

std::string Error::field() const { return std::string(what()).substr(0, field_length_); }

std::string Error::reason() const {
  const std::string message = what();
  return message.substr(std::min(message.size(), field_length_ + kSeparator.size()));
}

}  // namespace carom
