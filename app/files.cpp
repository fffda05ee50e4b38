#include "files.hpp"

#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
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
  if (size <= kMaxSceneBytes) return;
  throw UsageError(fmt::format("{} is too large: a scene may be at most 2 GiB", path));
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

}  // namespace

// Whatever had to reach the disk was flushed and checked before.
void CloseFile::operator()(std::FILE* file) const { std::ignore = std::fclose(file); }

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

PendingFile::PendingFile(const std::string& path)
    : name_(path),
      target_(fs::weakly_canonical(path)),
      temporary_(target_.parent_path() / fmt::format(".carom-{:08x}.tmp", std::random_device{}())) {
  // A rename would not stop at a file that was made read-only to protect it.
  if (fs::exists(target_) && access(target_.c_str(), W_OK) != 0) fail();
  file_.reset(std::fopen(temporary_.c_str(), "wbx"));
  if (!file_) fail();

  std::error_code best_effort;
  if (const auto earlier = fs::status(target_, best_effort); fs::exists(earlier)) {
    fs::permissions(temporary_, earlier.permissions(), best_effort);
  }
}

PendingFile::~PendingFile() {
  std::error_code best_effort;
  if (!temporary_.empty()) fs::remove(temporary_, best_effort);
}

void PendingFile::write(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) fail();
}

void PendingFile::close() {
  if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0) fail();
  file_.reset();
}

void PendingFile::commit() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void PendingFile::fail() const { fail_to_write(name_); }

}  // namespace carom::app
