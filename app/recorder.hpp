// What each kind of output does as a run goes on.
#pragma once

#include "draw/chart.hpp"
#include "draw/frame.hpp"
#include "draw/illustrator.hpp"
#include "files.hpp"
#include "outputs.hpp"

#include <carom/world.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace carom::app {

/// A run, as its outputs see it.
struct Take {
  const OutputOptions& options;
  const Scene& scene;
  const World& world = scene.world;
  std::uint64_t steps = 0;  ///< The most that it will make.
  std::uint64_t done = 0;
  bool ends_run = false;  ///< Its condition has just come true.
  draw::Illustrator illustrator{};
  std::vector<BodyId> chosen{};   ///< The bodies that `--body` names, while they exist.
  std::vector<JointId> joints{};  ///< Those that `--joint` names, or else all. Some may break.

  [[nodiscard]] bool is_table_row() const { return done % options.every == 0 || ends_run; }
  /// Throws `Error` if the picture would be too large.
  [[nodiscard]] draw::Viewport viewport() const {
    return draw::viewport_for(illustrator.look(), options.width);
  }
};

/// A constructor throws `Error` if the run cannot be shown in that way.
class Recorder {
 public:
  Recorder(const Take& take, PendingFile& file) : take_(take), file_(file) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  /// Called at the start, and after each step.
  virtual void record() {}
  virtual void finish() {}

 protected:
  [[nodiscard]] const Take& take() const { return take_; }
  [[nodiscard]] PendingFile& file() const { return file_; }

 private:
  const Take& take_;
  PendingFile& file_;
};

enum class Format : std::uint8_t { kCsv, kPng, kSvg, kPdf, kGif, kMp4, kJson };

/// Throws `UsageError` if its extension does not suit it.
Format format_of(const OutputRequest& request);

constexpr int kWidestPlot = 8192;  // In pixels.

/// A page of charts, as a file of a still's format.
std::string encode_charts(std::span<const draw::Chart> charts, const std::string& title,
                          const OutputOptions& options, Format format);

/// Says on standard error if the frame has characters that no font has.
void warn_of_missing_glyphs(const draw::Frame& frame);

std::unique_ptr<Recorder> record_picture(const Take& take, PendingFile& file, Format format);
std::unique_ptr<Recorder> record_film(const Take& take, PendingFile& file, Format format);
std::unique_ptr<Recorder> record_saved_run(const Take& take, PendingFile& file);
std::unique_ptr<Recorder> record_trace(const Take& take, PendingFile& file);
std::unique_ptr<Recorder> record_joint_trace(const Take& take, PendingFile& file);
std::unique_ptr<Recorder> record_table(const Take& take, PendingFile& file, Table table);
std::unique_ptr<Recorder> record_ledger(const Take& take, PendingFile& file);
std::unique_ptr<Recorder> record_speeds(const Take& take, PendingFile& file);

/// Whether it follows the bodies of `--body`.
bool is_plot_of_bodies(std::string_view kind);
/// `kind` is a word such as "energy", or formulas such as "ball.y vs ball.x".
std::unique_ptr<Recorder> record_plot(const Take& take, PendingFile& file, Format format,
                                      std::string_view kind);

}  // namespace carom::app
