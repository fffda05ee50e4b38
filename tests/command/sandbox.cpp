#include "sandbox.hpp"

#include "text.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>

namespace carom {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

}  // namespace

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "carom-test-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "mkdtemp");
  root_ = name;
  fs::create_directory(path(""));
}

Sandbox::~Sandbox() {
  std::error_code best_effort;
  fs::remove_all(root_, best_effort);
}

pid_t Sandbox::start(const std::string& line) const {
  const std::string script = R"(PATH="${0%/*}:$PATH"; cd "$1"; exec >../out 2>../err; )" + line;
  const fs::path folder = path("");
  const pid_t process = fork();
  require(process >= 0, "fork");
  setpgid(process, 0);  // In both processes, so that it holds whichever runs first.
  if (process == 0) {
    std::ignore = std::signal(SIGINT, SIG_DFL);  // A shell ignores it for jobs in the background.
    execlp("sh", "sh", "-c", script.c_str(), CAROM_COMMAND, folder.c_str(), nullptr);
    _exit(127);
  }
  return process;
}

Outcome Sandbox::wait(pid_t process) const {
  int status = 0;
  require(waitpid(process, &status, 0) == process, "waitpid");
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = contents_of(root_ / "out"),
          .err = contents_of(root_ / "err")};
}

fs::path Sandbox::path(std::string_view name) const { return root_ / "folder" / name; }

void Sandbox::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Sandbox::read(std::string_view name) const { return contents_of(path(name)); }

std::set<std::string> Sandbox::files() const {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(path(""))) names.insert(entry.path().filename());
  return names;
}

}  // namespace carom
