// How the command ends: its messages of failure and its exit statuses.
#include "command_line.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "memory.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>

#include <csignal>
#include <exception>
#include <new>
#include <system_error>

namespace carom::app {
namespace {

constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitMistake = 2;

/// A thread or a program that could not start does not say that it lacked memory.
void tell_of_failure(const std::exception& error) {
  tell(fmt::format("carom: {}{}", is_memory_short() ? "out of memory: " : "", error.what()));
}

int dispatch_and_report(int argc, char** argv) {
  try {
    return dispatch(argc, argv) ? kExitSuccess : kExitMistake;
  } catch (const SceneError& error) {
    // With no prefix, editors can jump to the place. An override has none.
    tell(fmt::format("{}{}", error.line() == 0 ? "carom: --set " : "", error.what()));
    return kExitMistake;
  } catch (const UsageError& error) {
    tell(fmt::format("carom: {}", error.what()));
    return kExitMistake;
  } catch (const std::bad_alloc&) {
    tell("carom: out of memory");
  } catch (const std::system_error& error) {
    // A reader that has had enough, such as head, needs no message.
    if (error.code() == std::errc::broken_pipe) end_by_signal(asked_to_finish() ? SIGINT : SIGPIPE);
    tell_of_failure(error);
  } catch (const std::exception& error) {
    tell_of_failure(error);
  }
  return kExitFailure;
}

}  // namespace
}  // namespace carom::app

int main(int argc, char** argv) {
  using namespace carom::app;
  prepare_streams();
  prepare_for_shortage(kExitFailure);
  const int status = dispatch_and_report(argc, argv);
  if (status == kExitSuccess && asked_to_finish()) end_by_signal(SIGINT);
  return status;
}
