#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <thread>

namespace carom {

/// Whether the condition came true, given far longer than it should need.
bool eventually(const auto& holds) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(30ms);
  }
  return true;
}

struct Outcome {
  int status = 0;  ///< As a shell tells it: 128 plus the signal, if one ended the process.
  std::string out{};
  std::string err{};
};

/// An empty folder in which to run the real binary, removed afterwards.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Runs a line of sh in the folder, with `carom` on the path.
  [[nodiscard]] Outcome run(const std::string& line) const { return wait(start(line)); }
  /// As a job of its own, so that `kill(-process, SIGINT)` is what a terminal does for Ctrl-C.
  [[nodiscard]] pid_t start(const std::string& line) const;
  [[nodiscard]] Outcome wait(pid_t process) const;

  [[nodiscard]] std::filesystem::path path(std::string_view name) const;
  void write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::string read(std::string_view name) const;
  /// Hidden ones too.
  [[nodiscard]] std::set<std::string> files() const;

 private:
  std::filesystem::path root_;  // Holds the folder, and what was printed in it.
};

}  // namespace carom
