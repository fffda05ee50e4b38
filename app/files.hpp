// All of the command's reading and writing. A failure to write throws `std::system_error`.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace carom::app {

/// The file's bytes. Throws `UsageError` if it cannot be read or is too large for a scene.
std::string read_scene_file(const std::string& path);

/// Writes to standard output.
void print(std::string_view text);

struct CloseFile {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// A file that takes its place only once it is whole. Until `commit` it is a temporary file in the
/// same folder, so whatever goes wrong, an earlier file of that name is untouched.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// As the user gave it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Where the bytes are for now, for another program to write them.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

  void write(std::string_view bytes);
  /// Sees the bytes onto the disk: the last moment at which a full one can show.
  void close();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;  // With symbolic links followed.
  std::filesystem::path temporary_;
  File file_;
};

}  // namespace carom::app
