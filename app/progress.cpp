#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <iostream>
#include <string>

namespace carom::app {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{200};
constexpr int kBarColumns = 30;
// Each line is padded to this, so it covers the last one without escape codes.
constexpr int kLineColumns = 56;

std::string time_left(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.3g} h", seconds / 3600);
}

}  // namespace

ProgressBar::ProgressBar(std::uint64_t total)
    : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (last_drawn_ != start_) std::cerr << '\r' << std::string(kLineColumns, ' ') << '\r';
}

void ProgressBar::show(std::uint64_t done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < kRedrawInterval) return;
  last_drawn_ = now;

  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const std::string filled(static_cast<std::size_t>(share * kBarColumns), '#');
  const std::string line = fmt::format("[{:.<{}}] {:3.0f}%  {} left", filled, kBarColumns,
                                       100 * share, time_left(elapsed / share - elapsed));
  std::cerr << fmt::format("\r{:<{}}", line, kLineColumns);
}

}  // namespace carom::app
