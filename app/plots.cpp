// What `--plot` writes: charts of a whole run, or their numbers.
#include "draw/plots.hpp"
#include "base/numbers.hpp"
#include "base/spelling.hpp"
#include "base/vec2.hpp"
#include "draw/roles.hpp"
#include "experiment.hpp"
#include "measure/properties.hpp"
#include "measure/typed_plot.hpp"
#include "recorder.hpp"
#include "scene/labels.hpp"
#include "scene/tables.hpp"
#include "scene/units.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <type_traits>

namespace carom::app {
namespace {

// Each but the first names a property of a body or a joint.
constexpr std::array<std::string_view, 7> kOfBodies{"motion", "x",     "y",   "vx",
                                                    "vy",     "angle", "spin"};
constexpr std::array<std::string_view, 5> kOfJoints{"joints", "joint_angle", "joint_offset",
                                                    "joint_force", "joint_torque"};

class Charts : public Recorder {
 public:
  Charts(const Take& take, PendingFile& file, Format format)
      : Recorder(take, file), format_(format) {}

 protected:
  [[nodiscard]] const Units& units() const { return take().scene.units; }

  void write(std::span<const draw::Chart> charts, const std::string& subject) const {
    std::string title = take().scene.title;
    title.append(title.empty() || subject.empty() ? "" : " – ").append(subject);
    file().write(encode_charts(charts, title, take().options, format_));
  }

 private:
  Format format_;
};

class EnergyChart : public Charts {
 public:
  using Charts::Charts;

  void record() override { plot_.add(take().world.time(), take().world.energy()); }
  void finish() override { write(std::array{plot_.chart(units())}, "Energy"); }

 private:
  draw::EnergyPlot plot_;
};

class SpeedsChart : public Charts {
 public:
  using Charts::Charts;

  void finish() override {
    write(std::array{draw::chart_of(draw::speed_spread(take().world), units())},
          "Speeds at " + time_in_words(take().world.time(), take().scene));
  }
};

/// A bob swings about the far end of its link, and need not turn at all.
class Swing {
 public:
  void add(const World& world, BodyId body) {
    const std::vector<LinkId> links = world.links(body);
    if (links.empty()) return;
    const auto [from, to] = world.ends(links.front());
    const Segment segment = world.segment(links.front());
    const bool is_at_start = from.body == body;
    const Vec2 arm = is_at_start ? segment.from - segment.to : segment.to - segment.from;
    const BodyId pivot = is_at_start ? to.body : from.body;
    const Vec2 velocity = world.velocity(body) - (pivot ? world.velocity(pivot) : Vec2{});

    angle_ += std::remainder(swing_of(world, arm) - angle_, 2 * std::numbers::pi);
    angles_.add({world.time(), angle_});
    spins_.add({world.time(), cross(arm, velocity) / length_squared(arm)});
  }

  /// In place of a series of its own angle or spin, if that tells nothing.
  void stand_in(std::string_view property, draw::Series& series) const {
    const auto is_flat = [](const std::vector<Vec2>& points) {
      return std::ranges::all_of(
          points, [&](Vec2 point) { return std::abs(point.y - points[0].y) < 1e-9; });
    };
    if (property != "angle" && property != "spin") return;
    std::vector<Vec2> points = (property == "angle" ? angles_ : spins_).points();
    if (points.empty() || !is_flat(series.points)) return;
    series.name += " (swing)";
    series.points = std::move(points);
  }

 private:
  double angle_ = 0;  // It does not wrap.
  draw::Curve angles_;
  draw::Curve spins_;
};

/// A chart against time for each property, with a curve for each body or joint that it follows.
template <typename Thing>
class TraceCharts : public Charts {
 public:
  TraceCharts(const Take& take, PendingFile& file, Format format,
              std::span<const std::string_view> kinds)
      : Charts(take, file, format) {
    for (const std::string_view kind : kinds) {
      properties_.push_back(find_property<Thing>(kind.substr(kind.find('_') + 1)));
    }
  }

  void record() override {
    const World& world = take().world;
    choose();
    for (Followed& followed : followed_) {
      if (!world.contains(followed.id)) continue;
      for (std::size_t index = 0; index < properties_.size(); ++index) {
        followed.curves[index].add({world.time(), properties_[index]->of(world, followed.id)});
      }
      if constexpr (kIsOfBodies) followed.swing.add(world, followed.id);
    }
  }

  void finish() override {
    std::vector<draw::Chart> charts;
    for (const Property<Thing>* property : properties_) {
      draw::Chart chart{
          .x = {.title = with_unit("time", units().time), .holds = take().world.time()},
          .y = axis_of(*property)};
      for (const Followed& followed : followed_) {
        chart.series.push_back({followed.name, draw::body_color(chart.series.size()),
                                followed.curves[charts.size()].points()});
        followed.swing.stand_in(property->name, chart.series.back());
      }
      charts.push_back(std::move(chart));
    }
    write(charts, kIsOfBodies ? "Motion" : "Joints");
  }

 private:
  static constexpr bool kIsOfBodies = std::is_same_v<Thing, BodyId>;

  struct Followed {
    Thing id;
    std::string name;
    std::vector<draw::Curve> curves;
    Swing swing{};
  };

  [[nodiscard]] draw::Axis axis_of(const Property<Thing>& property) const {
    const std::string_view name = property.name == "force" ? "size of the force" : property.name;
    std::string unit = property.unit(units());
    const bool downward = take().scene.y == YAxis::kDown && (name == "y" || name == "vy");
    if (downward) unit += unit.empty() ? "downward" : ", downward";
    return {.title = with_unit(name, unit), .downward = downward};
  }

  void choose() {
    if constexpr (kIsOfBodies) {
      if (!take().options.bodies.empty()) return follow(take().chosen);
      if (followed_.empty()) follow(draw::leading_bodies(take().world, draw::kHues.size()));
    } else if (followed_.empty()) {
      follow(take().options.joints.empty() ? draw::leading_joints(take().world, draw::kHues.size())
                                           : take().joints);
    }
  }

  void follow(std::span<const Thing> ids) {
    for (const Thing id : ids) {
      if (std::ranges::count(followed_, id, &Followed::id) > 0) continue;
      std::string name = take().world.name(id);
      if (name.empty()) name = (kIsOfBodies ? "body " : "joint ") + Labels(take().world).of(id);
      followed_.push_back({id, name, std::vector<draw::Curve>(properties_.size())});
    }
  }

  std::vector<const Property<Thing>*> properties_;
  std::vector<Followed> followed_;
};

class QuantityCharts : public Charts {
 public:
  QuantityCharts(const Take& take, PendingFile& file, Format format,
                 std::vector<draw::QuantityPlot> plots)
      : Charts(take, file, format), plots_(std::move(plots)) {}

  void record() override {
    for (draw::QuantityPlot& plot : plots_) plot.add(take().world);
  }

  void finish() override {
    std::vector<draw::Chart> charts;
    charts.reserve(plots_.size());
    for (const draw::QuantityPlot& plot : plots_) charts.push_back(plot.chart());
    write(charts, "");
  }

 private:
  std::vector<draw::QuantityPlot> plots_;
};

/// A column for each formula. A cell is empty where that has no value.
class QuantityTable : public Recorder {
 public:
  QuantityTable(const Take& take, PendingFile& file, const std::vector<draw::QuantityPlot>& plots)
      : Recorder(take, file) {
    Header header(take.scene.units);
    for (const draw::QuantityPlot& plot : plots) {
      for (const Quantity& quantity : plot.quantities()) {
        if (std::ranges::count(columns_, quantity.formula(), &Quantity::formula) > 0) continue;
        columns_.push_back(quantity);
        header.add({quantity.formula()}, quantity.unit());
      }
    }
    file.write(header.line(true));
  }

  void record() override {
    if (!take().is_table_row()) return;
    std::string row;
    for (const Quantity& column : columns_) {
      if (const double value = column(take().world); std::isfinite(value))
        append_number(row, value);
      row += &column == &columns_.back() ? '\n' : ',';
    }
    file().write(row);
  }

 private:
  std::vector<Quantity> columns_;
};

std::vector<std::string_view> plot_kinds() {
  std::vector<std::string_view> kinds{"scene", "energy", "speeds"};
  kinds.insert(kinds.end(), kOfBodies.begin(), kOfBodies.end());
  kinds.insert(kinds.end(), kOfJoints.begin(), kOfJoints.end());
  return kinds;
}

/// The scene's own, or the one that `kind` spells out.
std::vector<draw::QuantityPlot> quantity_plots(std::string_view kind, const Scene& scene) {
  if (kind == "scene" && scene.plots.empty()) throw Error("plot", "the scene has no plots");
  std::vector<draw::QuantityPlot> plots;
  try {
    for (const PlotDef& def : kind == "scene" ? scene.plots : std::vector{typed_plot(kind)}) {
      plots.emplace_back(def, scene);
    }
  } catch (const Error&) {
    const std::optional<std::string_view> near = nearest_word(kind, plot_kinds());
    if (kind.find_first_of(".+-*/^(, ") != std::string_view::npos) throw;
    throw Error("plot", "there is no such plot; " + advise(kind, plot_kinds()) +
                            (near ? "" : R"(, or formulas such as "ball.y vs ball.x")"));
  }
  return plots;
}

/// The first of `all` stands for the next four.
std::span<const std::string_view> kinds_in(std::string_view kind,
                                           std::span<const std::string_view> all) {
  const auto found = std::ranges::find(all, kind);
  return found == all.begin() ? all.subspan(1, 4) : std::span(found, 1);
}

/// As it is listed, if it is.
std::string_view spelled(std::string_view typed) {
  for (const std::string_view kind : plot_kinds()) {
    if (same_word(typed, kind)) return kind;
  }
  return typed;
}

}  // namespace

bool is_plot_of_bodies(std::string_view kind) {
  return std::ranges::count(kOfBodies, spelled(kind)) > 0;
}

std::unique_ptr<Recorder> record_plot(const Take& take, PendingFile& file, Format format,
                                      std::string_view kind) {
  kind = spelled(kind);
  const bool table = format == Format::kCsv;
  if (!table && take.options.width > kWidestPlot) {
    throw Error("width", fmt::format("a plot may be at most {} pixels wide", kWidestPlot));
  }
  if (kind == "energy") {
    return table ? record_ledger(take, file) : std::make_unique<EnergyChart>(take, file, format);
  }
  if (kind == "speeds") {
    return table ? record_speeds(take, file) : std::make_unique<SpeedsChart>(take, file, format);
  }
  if (std::ranges::count(kOfJoints, kind) > 0) {
    if (take.joints.empty()) throw Error("plot", "the scene has no joints");
    if (table) return record_joint_trace(take, file);
    return std::make_unique<TraceCharts<JointId>>(take, file, format, kinds_in(kind, kOfJoints));
  }
  if (is_plot_of_bodies(kind)) {
    if (table) return record_trace(take, file);
    return std::make_unique<TraceCharts<BodyId>>(take, file, format, kinds_in(kind, kOfBodies));
  }
  std::vector<draw::QuantityPlot> plots = quantity_plots(kind, take.scene);
  if (table) return std::make_unique<QuantityTable>(take, file, plots);
  return std::make_unique<QuantityCharts>(take, file, format, std::move(plots));
}

}  // namespace carom::app
