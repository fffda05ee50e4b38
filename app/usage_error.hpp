#pragma once

#include <stdexcept>

namespace carom::app {

/// A mistake on the command line. Like one in a scene, it ends the program with status 2.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace carom::app
