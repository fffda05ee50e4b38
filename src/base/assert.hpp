#pragma once

#include <cstdio>
#include <cstdlib>

/// States an invariant of the engine. Builds with tests check it, and others only compile it. No
/// input may break one: that is for Error to refuse.
// NOLINTNEXTLINE(*-macro-usage): the condition must not be evaluated unless it is checked.
#define CAROM_ASSERT(condition)                                                               \
  (CAROM_ASSERTIONS && !(condition) ? ::carom::fail_assertion(#condition, __FILE__, __LINE__) \
                                    : void())

namespace carom {

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);  // NOLINT(*-vararg)
  std::abort();
}

}  // namespace carom
