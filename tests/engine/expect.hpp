// What GoogleTest needs to compare and print the engine's values.
#pragma once

#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <iomanip>
#include <ostream>
#include <string>

#include "lab.hpp"

namespace carom {

inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
  return out << std::setprecision(17) << '[' << point.x << ", " << point.y << ']';
}

namespace lab {

inline testing::AssertionResult near(Vec2 got, Vec2 want, double tolerance) {
  if (length(got - want) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got << " is not within " << tolerance << " of " << want;
}

/// The message of the Error that `call` throws.
template <typename Call>
std::string refusal_of(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace lab
}  // namespace carom
