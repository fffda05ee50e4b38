// GIF and MP4. Each frame goes to ffmpeg as it is drawn, so memory does not grow with the film.
#include "base/numbers.hpp"
#include "draw/raster.hpp"
#include "ffmpeg.hpp"
#include "recorder.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace carom::app {
namespace {

// A GIF counts time in hundredths of a second, and browsers slow down a frame of under two.
constexpr double kUsualGifRate = 25;
constexpr double kFastestGif = 50;
constexpr double kUsualMp4Rate = 60;

// In pixels. It is 8K, the most that H.264 has a level for, and ffmpeg holds dozens of frames.
constexpr int kLongestFilmSide = 8192;
constexpr int kLargestFilmArea = 8192 * 4320;
constexpr double kMostFrames = 1e7;  // 46 hours of an MP4.

/// The prefix keeps ffmpeg from reading a protocol or a flag into the name.
std::string address_of(const PendingFile& file) { return "file:" + file.temporary().string(); }

class Film : public Recorder {
 public:
  Film(const Take& take, PendingFile& file, Format format)
      : Recorder(take, file),
        viewport_(take.viewport()),
        fps_(take.options.fps.value_or(format == Format::kGif ? kUsualGifRate : kUsualMp4Rate)),
        steps_in_a_frame_(take.world.settings().rate * take.illustrator.look().speed / fps_),
        frames_(std::max(1.0, std::round(static_cast<double>(take.steps) / steps_in_a_frame_))) {
    if (format == Format::kGif && fps_ > kFastestGif) {
      throw Error("fps", "a GIF plays at most 50 frames a second; lower --fps, or write an .mp4");
    }
    if (std::max(viewport_.width, viewport_.height) > kLongestFilmSide ||
        viewport_.width * viewport_.height > kLargestFilmArea) {
      throw Error("width", fmt::format("the film would be {} x {} pixels, and may be at most 8192 "
                                       "on a side and 8192 x 4320 in all; lower --width",
                                       viewport_.width, viewport_.height));
    }
    if (frames_ > kMostFrames) {
      throw Error("seconds", fmt::format("the film would have {:.3g} frames, and may have at most "
                                         "10 million; lower --seconds or --fps, or raise --speed",
                                         frames_));
    }
  }

  void record() override {
    const auto done = static_cast<double>(take().done);
    // A frame that falls on a step, but for rounding, belongs to it.
    for (; sent_ < frames_ && sent_ * steps_in_a_frame_ <= done + 1e-9; ++sent_) {
      const double blend = std::clamp(sent_ * steps_in_a_frame_ - (done - 1), 0.0, 1.0);
      draw::Frame frame = take().illustrator.frame(take().world, viewport_, blend);
      frame.background = ground();
      if (sent_ == 0) warn_of_missing_glyphs(frame);
      draw::rasterize(frame, image_);
      ffmpeg_->write({reinterpret_cast<const char*>(image_.pixels.data()),
                      image_.pixels.size() * sizeof(Color)});
    }
  }

  void finish() override { ffmpeg_->finish(); }

 protected:
  /// A film has no transparency, so a clear background shows as the usual ground for its colour.
  [[nodiscard]] Color ground() const {
    const Color background = take().illustrator.look().background;
    return draw::faded(background, draw::is_dark(background) ? draw::kBackground : draw::kPaper, 1);
  }

  /// Starts ffmpeg on our frames, with the arguments for what it makes of them.
  void start(std::vector<std::string> outputs) {
    const std::string size = fmt::format("{}x{}", viewport_.width, viewport_.height);
    outputs.insert(outputs.begin(), {"-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size,
                                     "-framerate", to_text(fps_), "-i", "pipe:0"});
    ffmpeg_.emplace(file().name(), std::move(outputs));
  }

  void check_written() const {
    if (std::filesystem::file_size(file().temporary()) > 0) return;
    throw std::runtime_error(fmt::format("cannot write {}: ffmpeg made nothing", file().name()));
  }

  void stop() { ffmpeg_.reset(); }

 private:
  draw::Viewport viewport_;
  double fps_;
  double steps_in_a_frame_;
  double frames_;
  double sent_ = 0;
  draw::Image image_;
  std::optional<Ffmpeg> ffmpeg_;
};

/// H.264 as every player takes it: even sides, half-size colour, and the index first.
class Mp4 : public Film {
 public:
  Mp4(const Take& take, PendingFile& file) : Film(take, file, Format::kMp4) {
    const Color color = ground();
    const std::string filters = fmt::format(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:02x}{:02x}{:02x},"
        "scale=out_color_matrix=bt709:flags=accurate_rnd+bicubic,format=yuv420p",
        color.red, color.green, color.blue);
    // clang-format off
    start({"-vf", filters,
           "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
           "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
           "-movflags", "+faststart",
           "-f", "mp4", address_of(file)});
    // clang-format on
  }

  void finish() override {
    Film::finish();
    check_written();
  }
};

/// One palette must suit every frame. In one pass ffmpeg would hold them all in memory until it
/// knew the palette, so they wait on disk, without loss, for a second.
class Gif : public Film {
 public:
  Gif(const Take& take, PendingFile& file)
      : Film(take, file, Format::kGif), frames_(file.name()), palette_(file.name()) {
    // clang-format off
    start({"-c:v", "qtrle", "-pix_fmt", "rgb24", "-g", "1000", "-f", "mov", address_of(frames_),
           "-vf", "palettegen", "-c:v", "rawvideo", "-f", "nut", address_of(palette_)});
    // clang-format on
  }

  // Or ffmpeg, if it were still starting, could make the files again after they were removed.
  ~Gif() override { stop(); }

  void finish() override {
    Film::finish();
    // clang-format off
    Ffmpeg(file().name(), {"-f", "mov", "-i", address_of(frames_),
                           "-f", "nut", "-i", address_of(palette_),
                           "-lavfi", "paletteuse=dither=none:diff_mode=rectangle",
                           "-f", "gif", address_of(file())}).finish();
    // clang-format on
    check_written();
  }

 private:
  // Neither is ever committed.
  PendingFile frames_;
  PendingFile palette_;
};

}  // namespace

std::unique_ptr<Recorder> record_film(const Take& take, PendingFile& file, Format format) {
  if (format == Format::kGif) return std::make_unique<Gif>(take, file);
  return std::make_unique<Mp4>(take, file);
}

}  // namespace carom::app
