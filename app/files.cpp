#include "files.hpp"

#include "base/unicode.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <random>
#include <system_error>
#include <tuple>

namespace carom::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(std::string_view name) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), fmt::format("cannot write {}", name));
}

[[noreturn]] void fail_to_read(std::string_view path) {
  const std::string cause = std::generic_category().message(errno);
  throw UsageError(fmt::format("cannot read {}: {}", path, cause));
}

void check_scene_size(std::string_view path, std::uintmax_t size) {
  if (size <= limits::kMaxSceneBytes) return;
  throw UsageError(fmt::format("{} is too large: a scene may be at most 2 GiB", path));
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

}  // namespace

// Whatever had to reach the disk was flushed and checked before.
void CloseFile::operator()(std::FILE* file) const { std::ignore = std::fclose(file); }

void prepare_streams() {
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);  // Takes the lowest free number.
  }
}

std::string read_scene_file(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail_to_read(path);

  std::string bytes;
  std::error_code has_no_size;  // A pipe, say.
  if (const std::uintmax_t size = fs::file_size(path, has_no_size); !has_no_size) {
    check_scene_size(path, size);
    bytes.reserve(size);
  }
  std::array<char, std::size_t{1} << 16U> chunk{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    check_scene_size(path, bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

void print(std::string_view text) {
  if (!write_all(stdout, text) || std::fflush(stdout) != 0) fail_to_write("to standard output");
}

void tell(std::string_view message) {
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    write_all(stderr, printable(line) + '\n');
    message.remove_prefix(std::min(line.size() + 1, message.size()));
  }
}

fs::path destination_of(const fs::path& path) {
  fs::path target = fs::weakly_canonical(fs::absolute(path));  // It throws on a loop.
  if (!fs::is_symlink(target)) return target;
  const fs::path next = target.parent_path() / fs::read_symlink(target);
  // A way through a folder that is missing could lead back here, with no loop to be seen.
  return fs::exists(next.parent_path()) ? destination_of(next) : next;
}

PendingFile::PendingFile(const std::string& path)
    : name_(path),
      target_(destination_of(path)),
      temporary_(target_.parent_path() / fmt::format(".carom-{:08x}.tmp", std::random_device{}())),
      removal_([this] { discard(); }) {
  const auto held = hold_signals();
  // A rename would not stop at a file that was made read-only to protect it.
  if (fs::exists(target_) && access(target_.c_str(), W_OK) != 0) fail();
  file_.reset(std::fopen(temporary_.c_str(), "wbx"));
  if (!file_) fail();

  std::error_code best_effort;
  if (const auto earlier = fs::status(target_, best_effort); fs::exists(earlier)) {
    fs::permissions(temporary_, earlier.permissions(), best_effort);
  }
}

PendingFile::~PendingFile() { discard(); }

void PendingFile::write(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) fail();
}

void PendingFile::close() {
  if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0) fail();
  file_.reset();
}

void PendingFile::commit() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
}

// After a commit there is nothing left of that name.
void PendingFile::discard() const {
  std::error_code best_effort;
  fs::remove(temporary_, best_effort);
}

void PendingFile::fail() const { fail_to_write(name_); }

void write_file(const std::string& path, std::string_view bytes) {
  PendingFile file(path);
  file.write(bytes);
  file.close();
  file.commit();
}

}  // namespace carom::app
