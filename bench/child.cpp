#include "child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace carom::bench {
namespace {

/// The ends to read and to write. No later child inherits them, which would hold the pipe open.
std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  return ends;
}

}  // namespace

Child::Child(std::vector<std::string> command) : command_(std::move(command)) {
  std::signal(SIGPIPE, SIG_IGN);  // So that `tell` can say what happened.
  const auto [its_input, our_input] = open_pipe();
  input_.reset(fdopen(our_input, "w"));
  const auto [our_output, its_output] = open_pipe();
  output_.reset(fdopen(our_output, "r"));

  std::vector<char*> words(command_.size() + 1);
  for (std::size_t word = 0; word < command_.size(); ++word) words[word] = command_[word].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, its_output, STDOUT_FILENO);
  const int error = posix_spawnp(&process_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(its_input);
  close(its_output);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command_[0]);
  }
}

Child::~Child() {
  input_.reset();
  output_.reset();
  waitpid(process_, nullptr, 0);
}

void Child::tell(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), input_.get());
  std::fputc('\n', input_.get());
  if (std::fflush(input_.get()) != 0) fail();
}

double Child::read_number() {
  double number = 0;
  if (std::fscanf(output_.get(), "%lf", &number) != 1) fail();
  return number;
}

void Child::fail() const {
  throw std::runtime_error(fmt::format("{} stopped answering", fmt::join(command_, " ")));
}

}  // namespace carom::bench
