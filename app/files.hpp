// All of the command's reading and writing. A failure to write throws `std::system_error`.
#pragma once

#include "interrupt.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace carom::app {

/// Makes every failed write an error to report, and not a signal to die of. Also plugs any standard
/// stream that is closed, or the next file to be opened would get what is printed to it.
void prepare_streams();

/// The file's bytes. Throws `UsageError` if it cannot be read or is too large for a scene.
std::string read_scene_file(const std::string& path);

/// Writes to standard output.
void print(std::string_view text);

/// Writes a message to standard error, if it can. Of control characters, only line ends get
/// through.
void tell(std::string_view message);

/// The absolute path that writing to `path` would reach, through links to files yet to be made too.
std::filesystem::path destination_of(const std::filesystem::path& path);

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
  void discard() const;
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;  // With symbolic links followed.
  std::filesystem::path temporary_;
  IfAbandoned removal_;
  File file_;
};

/// A pending file from start to end.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace carom::app
