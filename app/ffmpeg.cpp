#include "ffmpeg.hpp"

#include "base/unicode.hpp"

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
std::pair<File, File> open_pipe(int flags) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {};
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(end, F_SETFL, flags);
  }
  return {File(fdopen(ends[0], "rb")), File(fdopen(ends[1], "wb"))};
}

/// Waits for it to end.
int status_of(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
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

  // A terminal sends Ctrl-C to our whole group, but ffmpeg must live to finish the film. Blocking
  // it covers the moment before the new group is made.
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGINT);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  const int error =
      posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Ffmpeg::Ffmpeg(std::string_view film, std::vector<std::string> arguments) : film_(printable(film)) {
  File its_input;
  File its_output;
  std::tie(its_input, input_) = open_pipe(0);
  // Not a file, which would lose the news of a full disk. What overflows the pipe is dropped.
  std::tie(messages_, its_output) = open_pipe(O_NONBLOCK);
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});

  const auto held = hold_signals();
  pid_t process = 0;
  const int error = its_input && input_ && messages_ && its_output
                        ? spawn(process, arguments, its_input.get(), its_output.get())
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
  process_ = process;
}

Ffmpeg::~Ffmpeg() { end(); }

void Ffmpeg::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size()) return;
  const int status = wait();
  fail(status, complaints());
}

void Ffmpeg::finish() {
  const bool sent = std::fflush(input_.get()) == 0;
  const int status = wait();
  // Some versions report a full disk, and still end with status 0.
  if (const std::string said = complaints(); !sent || status != 0 || !said.empty())
    fail(status, said);
}

void Ffmpeg::end() {
  const auto held = hold_signals();
  const pid_t process = process_.exchange(0);
  if (process == 0) return;
  kill(-process, SIGKILL);
  status_of(process);
}

int Ffmpeg::wait() {
  const pid_t process = process_;
  input_.reset();
  const int status = process == 0 ? 0 : status_of(process);
  const auto held = hold_signals();  // If we were abandoned meanwhile, this is the end.
  process_ = 0;
  return status;
}

std::string Ffmpeg::complaints() {
  std::string text;
  std::array<char, 512> line{};
  for (int count = 0; count < kMostLinesQuoted; ++count) {
    if (std::fgets(line.data(), line.size(), messages_.get()) == nullptr) break;
    const std::string_view words = line.data();
    text += "\n  " + printable(words.substr(0, words.find('\n')));
  }
  return text;
}

void Ffmpeg::fail(int status, const std::string& complaints) const {
  std::string text = fmt::format("cannot write {}: ffmpeg failed", film_);
  if (WIFSIGNALED(status)) text += fmt::format(", on signal {}", WTERMSIG(status));
  if (WIFEXITED(status) && status != 0)
    text += fmt::format(", with status {}", WEXITSTATUS(status));
  throw std::runtime_error(text + complaints);
}

}  // namespace carom::app
