// Stills: the last step of a run, and plots of all of it.
#include "base/vec2.hpp"
#include "draw/framing.hpp"
#include "draw/pdf.hpp"
#include "draw/plots.hpp"
#include "draw/png.hpp"
#include "draw/raster.hpp"
#include "draw/roles.hpp"
#include "draw/svg.hpp"
#include "draw/text.hpp"
#include "recorder.hpp"
#include "scene/labels.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <type_traits>

namespace carom::app {
namespace {

/// Something to plot of a body or a joint.
template <typename IdType>
struct Plottable {
  std::string_view name;
  const char* axis;
  bool downward;
  double (*of)(const World& world, IdType id);
};

// The first four make up the plot of motion.
constexpr std::array<Plottable<BodyId>, 6> kOfBodies{{
    {"x", "x", false, [](const World& w, BodyId b) { return w.position(b).x; }},
    {"y", "y (downward)", true, [](const World& w, BodyId b) { return w.position(b).y; }},
    {"vx", "vx", false, [](const World& w, BodyId b) { return w.velocity(b).x; }},
    {"vy", "vy (downward)", true, [](const World& w, BodyId b) { return w.velocity(b).y; }},
    {"angle", "angle (rad)", false, [](const World& w, BodyId b) { return w.angle(b); }},
    {"spin", "spin (rad/s)", false, [](const World& w, BodyId b) { return w.spin(b); }},
}};

constexpr std::array<Plottable<JointId>, 4> kOfJoints{{
    {"joint_angle", "angle (rad)", false, [](const World& w, JointId j) { return w.angle(j); }},
    {"joint_offset", "offset", false, [](const World& w, JointId j) { return w.offset(j); }},
    {"joint_force", "size of the force", false,
     [](const World& w, JointId j) { return length(w.force(j)); }},
    {"joint_torque", "torque", false, [](const World& w, JointId j) { return w.torque(j); }},
}};

/// The one of that name, or else the first four.
template <typename IdType, std::size_t kCount>
std::span<const Plottable<IdType>> plotted_in(std::string_view kind,
                                              const std::array<Plottable<IdType>, kCount>& all) {
  const auto* one = std::ranges::find(all, kind, &Plottable<IdType>::name);
  return one == all.end() ? std::span(all.data(), 4) : std::span(one, 1);
}

std::string encode_still(const draw::Frame& frame, Format format) {
  if (format == Format::kSvg) return draw::encode_svg(frame);
  warn_of_missing_glyphs(frame);
  return format == Format::kPdf ? draw::encode_pdf(frame)
                                : draw::encode_png(draw::rasterize(frame));
}

class Still : public Recorder {
 public:
  Still(const Take& take, PendingFile& file, Format format)
      : Recorder(take, file), format_(format) {}

 protected:
  void write(const draw::Frame& frame) const { file().write(encode_still(frame, format_)); }

  void write(std::span<const draw::Chart> charts, const std::string& subject) const {
    const std::string& title = take().illustrator.look().title;
    file().write(encode_charts(charts, title.empty() ? subject : title + " – " + subject,
                               take().options, format_));
  }

 private:
  Format format_;
};

class LastStep : public Still {
 public:
  using Still::Still;

  void finish() override {
    draw::Look look = take().illustrator.look();
    if (const Box view = draw::updated_view(take().scene, look.view); view != look.view) {
      look.view = view;
      viewport_ = draw::fit(look.shown(), viewport_.width, viewport_.height, viewport_.pen);
    }
    write(take().illustrator.frame(take().world, viewport_));
  }

 private:
  draw::Viewport viewport_ = take().viewport();
};

class EnergyStill : public Still {
 public:
  using Still::Still;

  void record() override { plot_.add(take().world.time(), take().world.energy()); }
  void finish() override { write(std::array{plot_.chart()}, "Energy"); }

 private:
  draw::EnergyPlot plot_;
};

class SpeedsStill : public Still {
 public:
  using Still::Still;

  void finish() override {
    write(std::array{draw::chart_of(draw::speed_spread(take().world))},
          fmt::format("Speeds at {:.6g} s", take().world.time()));
  }
};

/// A chart against time for each quantity, with a curve for each body or joint that it follows.
template <typename IdType>
class TraceStill : public Still {
 public:
  TraceStill(const Take& take, PendingFile& file, Format format,
             std::span<const Plottable<IdType>> quantities)
      : Still(take, file, format), quantities_(quantities) {}

  void record() override {
    const World& world = take().world;
    choose();
    for (Followed& followed : followed_) {
      if (!world.contains(followed.id)) continue;
      for (std::size_t index = 0; index < quantities_.size(); ++index) {
        followed.curves[index].add({world.time(), quantities_[index].of(world, followed.id)});
      }
    }
  }

  void finish() override {
    std::vector<draw::Chart> charts;
    for (std::size_t index = 0; index < quantities_.size(); ++index) {
      draw::Chart chart{
          .x = {.title = "time (s)", .holds = take().world.time()},
          .y = {.title = quantities_[index].axis, .downward = quantities_[index].downward}};
      for (const Followed& followed : followed_) {
        chart.series.push_back({followed.name, draw::body_color(chart.series.size()),
                                followed.curves[index].points()});
      }
      charts.push_back(std::move(chart));
    }
    write(charts, kIsOfBodies ? "Motion" : "Joints");
  }

 private:
  static constexpr bool kIsOfBodies = std::is_same_v<IdType, BodyId>;

  struct Followed {
    IdType id;
    std::string name;
    std::vector<draw::Curve> curves;
  };

  void choose() {
    if constexpr (kIsOfBodies) {
      if (!take().options.bodies.empty()) return follow(take().chosen);
      if (followed_.empty()) follow(draw::leading_bodies(take().world, draw::kHues.size()));
    } else if (followed_.empty()) {
      follow(take().options.joints.empty() ? draw::leading_joints(take().world, draw::kHues.size())
                                           : take().joints);
    }
  }

  void follow(std::span<const IdType> ids) {
    for (const IdType id : ids) {
      if (std::ranges::count(followed_, id, &Followed::id) > 0) continue;
      std::string name = take().world.name(id);
      if (name.empty()) name = (kIsOfBodies ? "body " : "joint ") + Labels(take().world).of(id);
      followed_.push_back({id, name, std::vector<draw::Curve>(quantities_.size())});
    }
  }

  std::span<const Plottable<IdType>> quantities_;
  std::vector<Followed> followed_;
};

}  // namespace

std::string encode_charts(std::span<const draw::Chart> charts, const std::string& title,
                          const OutputOptions& options, Format format) {
  draw::Page page{.title = title};
  if (charts.size() > 1) {
    page.size = {1000, charts.size() > 2 ? 680.0 : 440.0};
    page.columns = 2;
  }
  if (options.width) page.scale = *options.width / page.size.x;
  return encode_still(draw::frame_of(charts, page), format);
}

void warn_of_missing_glyphs(const draw::Frame& frame) {
  std::string text;
  for (const draw::Shape& shape : frame.shapes) {
    if (const auto* label = std::get_if<draw::Label>(&shape)) text += label->text + ' ';
  }
  if (text.empty()) return;
  if (const std::string missing = draw::missing_glyphs(text); !missing.empty()) {
    tell(fmt::format(
        "carom: no font has \"{}\", so boxes stand in for it. Install one that does, such as "
        "Noto (fonts-noto-core, fonts-noto-cjk).",
        missing));
  }
}

std::unique_ptr<Recorder> record_picture(const Take& take, PendingFile& file, Format format) {
  return std::make_unique<LastStep>(take, file, format);
}

std::vector<std::string_view> plot_kinds() {
  std::vector<std::string_view> kinds{"energy", "speeds", "motion"};
  for (const auto& quantity : kOfBodies) kinds.push_back(quantity.name);
  kinds.emplace_back("joints");
  for (const auto& quantity : kOfJoints) kinds.push_back(quantity.name);
  return kinds;
}

std::unique_ptr<Recorder> record_plot(const Take& take, PendingFile& file, Format format,
                                      std::string_view kind) {
  const bool table = format == Format::kCsv;
  if (!table && take.options.width > kWidestPlot) {
    throw Error("width", fmt::format("a plot may be at most {} pixels wide", kWidestPlot));
  }
  if (kind == "energy") {
    return table ? record_ledger(take, file) : std::make_unique<EnergyStill>(take, file, format);
  }
  if (kind == "speeds") {
    return table ? record_speeds(take, file) : std::make_unique<SpeedsStill>(take, file, format);
  }
  if (kind.starts_with("joint")) {
    if (take.joints.empty()) throw Error("plot", "the scene has no joints");
    if (table) return record_joint_trace(take, file);
    return std::make_unique<TraceStill<JointId>>(take, file, format, plotted_in(kind, kOfJoints));
  }
  if (table) return record_trace(take, file);
  return std::make_unique<TraceStill<BodyId>>(take, file, format, plotted_in(kind, kOfBodies));
}

}  // namespace carom::app
