#pragma once

#include "files.hpp"
#include "interrupt.hpp"

#include <sys/types.h>

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace carom::app {

/// One run of ffmpeg, with no shell between. Any failure throws `std::runtime_error`, with what
/// ffmpeg said of it.
class Ffmpeg {
 public:
  /// `film` is what messages call the file that it works toward.
  Ffmpeg(std::string_view film, std::vector<std::string> arguments);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  /// Ends it, if it has not finished.
  ~Ffmpeg();

  /// To its standard input. This waits while ffmpeg is behind, so frames never pile up.
  void write(std::string_view bytes);
  /// Closes its input, and waits for it to succeed.
  void finish();

 private:
  void end();
  int wait();
  /// The first few lines that it printed, each after a line end.
  std::string complaints();
  [[noreturn]] void fail(int status, const std::string& complaints) const;

  std::string film_;
  File input_;
  File messages_;
  std::atomic<pid_t> process_ = 0;
  IfAbandoned ending_{[this] { end(); }};
};

}  // namespace carom::app
