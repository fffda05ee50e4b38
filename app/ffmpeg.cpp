#include "ffmpeg.hpp"

#include "interrupt.hpp"
#include "scene/unicode.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>

extern char** environ;  // NOLINT(*-avoid-non-const-global-variables): POSIX has no header for it.

namespace carom::app {
namespace {

constexpr int kMostLinesQuoted = 5;

/// The two ends of a pipe. No other child inherits them, or this one would never see the end.
std::pair<File, File> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {};
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return {File(fdopen(ends[0], "rb")), File(fdopen(ends[1], "wb"))};
}

/// Returns 0, or the number of the error.
int spawn(pid_t& process, std::vector<std::string>& words, std::FILE* input, std::FILE* output) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
  const int error =
      posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Ffmpeg::Ffmpeg(std::string_view film, std::vector<std::string> arguments)
    : film_(printable(film)), messages_(std::tmpfile()) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // If it dies, a write fails and we can say why.
  auto [reading, writing] = open_pipe();
  input_ = std::move(writing);
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});
  const int error = reading && input_ && messages_
                        ? spawn(process_, arguments, reading.get(), messages_.get())
                        : errno;
  if (error == ENOENT) {
    throw std::runtime_error(fmt::format(
        "cannot write {}: films need ffmpeg, and it is not on the PATH. Install it (on Debian: apt "
        "install ffmpeg), or write a .png or an .svg.",
        film_));
  }
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot write {}: cannot start ffmpeg", film_));
  }
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait();
}

void Ffmpeg::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) != bytes.size()) fail(wait());
}

void Ffmpeg::finish() {
  const bool sent = std::fflush(input_.get()) == 0;
  const int status = wait();
  // Some versions report a full disk, and still end with status 0.
  std::rewind(messages_.get());
  if (!sent || status != 0 || std::fgetc(messages_.get()) != EOF) fail(status);
}

int Ffmpeg::wait() {
  input_.reset();
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return status;
}

void Ffmpeg::fail(int status) {
  check_interrupt();  // Ctrl-C reaches ffmpeg too, and is then the true cause.
  std::string text = fmt::format("cannot write {}: ffmpeg failed", film_);
  if (WIFSIGNALED(status)) text += fmt::format(", on signal {}", WTERMSIG(status));
  if (WIFEXITED(status) && status != 0)
    text += fmt::format(", with status {}", WEXITSTATUS(status));

  std::rewind(messages_.get());
  std::array<char, 512> line{};
  for (int count = 0; count < kMostLinesQuoted; ++count) {
    if (std::fgets(line.data(), line.size(), messages_.get()) == nullptr) break;
    const std::string_view words = line.data();
    text += "\n  " + printable(words.substr(0, words.find('\n')));
  }
  throw std::runtime_error(text);
}

}  // namespace carom::app
