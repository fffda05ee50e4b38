#pragma once

#include "files.hpp"

#include <sys/types.h>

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
  int wait();
  [[noreturn]] void fail(int status);

  std::string film_;
  File input_;
  File messages_;
  pid_t process_ = 0;
};

}  // namespace carom::app
