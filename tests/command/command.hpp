#pragma once

#include "sandbox.hpp"
#include "text.hpp"

#include <gtest/gtest.h>

namespace carom {

constexpr std::string_view kScene = R"({
  title: "Roll", size: [200, 100], rate: 2, background: "black",
  bodies: [{name: "red", position: [30, 50], velocity: [10, 0], spin: 0.5, color: "red"},
           {position: [100, 20]}]})";

/// A folder with that scene in it, as s.json.
class Command : public testing::Test, protected Sandbox {
 protected:
  Command() { write("s.json", kScene); }

  /// Expects the line to end with `status`, say `message` and leave the folder as it was.
  void expect_failure(int status, const std::string& line, std::string_view message) {
    SCOPED_TRACE(line);
    const std::set<std::string> before = files();
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(contains(outcome.err, message));
    EXPECT_EQ(files(), before);
  }
};

}  // namespace carom
