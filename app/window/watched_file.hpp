#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <utility>

namespace carom::app {

/// Notices when a file is saved. It looks by name, since many editors save by replacing the file.
class WatchedFile {
 public:
  explicit WatchedFile(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Lets time pass. True once for each change, when the file has stopped changing.
  bool was_saved(double seconds) {
    constexpr double kBetweenLooks = 0.1;
    if ((waited_ += seconds) < kBetweenLooks) return false;
    waited_ = 0;
    const Stamp now = stamp();
    const bool settled = std::exchange(seen_, now) == now;
    return settled && std::exchange(known_, now) != now;
  }

 private:
  struct Stamp {
    std::filesystem::file_time_type written;
    off_t size;
    ino_t inode;
    bool operator==(const Stamp&) const = default;
  };

  [[nodiscard]] Stamp stamp() const {
    struct stat status{};
    if (stat(path_.c_str(), &status) != 0) return {};
    std::error_code best_effort;
    return {std::filesystem::last_write_time(path_, best_effort), status.st_size, status.st_ino};
  }

  std::string path_;
  Stamp known_ = stamp();
  Stamp seen_ = known_;
  double waited_ = 0;
};

}  // namespace carom::app
