#include "pictures.hpp"

#include "draw/svg.hpp"
#include "world/check.hpp"

#include <algorithm>
#include <cmath>

namespace carom::python {
namespace {

constexpr double kFramesPerSecond = 30;
constexpr double kMostFrames = 600;
constexpr std::size_t kMostFilmBytes = 20'000'000;  // A fifth of it or less once it is compressed.

std::uint64_t steps_per_frame(const Scene& scene, std::uint64_t steps) {
  const auto all = static_cast<double>(steps);
  const double at_pace =
      std::round(scene.world.settings().rate * draw::playing_speed(scene) / kFramesPerSecond);
  return static_cast<std::uint64_t>(std::max(std::min(at_pace, all), std::ceil(all / kMostFrames)));
}

std::optional<int> checked_width(std::optional<int> width) {
  if (width) check_between("width", *width, 1, draw::kWidestPicture);
  return width;
}

}  // namespace

Film::Film(const Scene& scene, std::uint64_t steps, std::optional<int> width, bool is_still)
    : Sampler(is_still ? steps : steps_per_frame(scene, steps)),
      illustrator_(draw::look_of(scene, steps)),
      viewport_(draw::viewport_for(illustrator_.look(), checked_width(width))),
      start_(scene.world.time()) {}

void Film::observe(const World& world, std::uint64_t step) {
  illustrator_.observe(world);
  Sampler::observe(world, step);
}

void Film::sample(const World& world) {
  frames.emplace_back((world.time() - start_) / illustrator_.look().speed,
                      draw::encode_svg(illustrator_.frame(world, viewport_)));
}

bool Film::thin() {
  std::size_t bytes = 0;
  for (const auto& [time, svg] : frames) bytes += svg.size();
  if (bytes <= kMostFilmBytes || frames.size() <= 2) return false;
  for (std::size_t at = 2; at < frames.size(); at += 2) frames[at / 2] = std::move(frames[at]);
  frames.resize((frames.size() + 1) / 2);
  return true;
}

Plots::Plots(const Scene& scene, const std::vector<PlotDef>& defs, double width)
    : units_(scene.units), page_{.title = scene.title} {
  check_between("width", width, 1, draw::kWidestPicture);
  for (const PlotDef& def : defs) plots_.emplace_back(def, scene);
  if (plots_.size() > 1) {
    page_.columns = 2;
    page_.size = {1000, 340 * std::ceil(static_cast<double>(plots_.size()) / 2)};
  }
  page_.scale = width / page_.size.x;
}

void Plots::observe(const World& world, std::uint64_t /*step*/) {
  for (draw::QuantityPlot& plot : plots_) plot.add(world);
  if (plots_.empty()) ledger_.add(world.time(), world.energy());
}

std::string Plots::svg() const {
  std::vector<draw::Chart> charts;
  charts.reserve(plots_.size());
  for (const draw::QuantityPlot& plot : plots_) charts.push_back(plot.chart());
  if (charts.empty()) charts.push_back(ledger_.chart(units_));
  return draw::encode_svg(draw::frame_of(charts, page_));
}

}  // namespace carom::python
