#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

struct RunOptions {
  std::string scene{};  ///< Its file.
  double seconds = 10;
  std::optional<std::uint64_t> seed{};
  int threads = 0;
  bool json = false;
  std::vector<std::string> outputs{};
};

/// `carom run`. Every mistake is found before the first step.
void run(const RunOptions& options);

}  // namespace carom::app
