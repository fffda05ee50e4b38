#include "draw/palette.hpp"
#include "draw/plots.hpp"
#include "scene/units.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace carom::draw {
namespace {

constexpr std::size_t kRunsOfALoop = 8192;  // One that turns back has no pixel to hide a chord in.

/// The formulas' unit, if they share one.
std::string shared_unit(std::span<const Quantity> quantities) {
  const std::string& unit = quantities.front().unit();
  const bool is_shared = std::ranges::all_of(
      quantities, [&](const Quantity& quantity) { return quantity.unit() == unit; });
  return is_shared ? unit : "";
}

/// "ball.x (m)" for one; "x (m)" for the same property of several things.
std::string axis_title(std::span<const Quantity> quantities) {
  std::string name = quantities.front().formula();
  if (quantities.size() > 1) {
    const std::string property = name.substr(std::min(name.rfind('.'), name.size()));
    const bool is_shared = std::ranges::all_of(
        quantities, [&](const Quantity& each) { return each.formula().ends_with(property); });
    if (!is_shared || property.empty()) return shared_unit(quantities);
    name = property.substr(1);
  }
  return carom::with_unit(name, shared_unit(quantities));
}

bool is_along_y(const std::string& formula) {
  return formula.find_first_of("+-*/^(") == std::string::npos &&
         (formula.ends_with(".y") || formula.ends_with(".vy"));
}

}  // namespace

QuantityPlot::QuantityPlot(const PlotDef& def, const Scene& scene)
    : quantities_{Quantity(def.x, scene)}, blank_{.title = def.title} {
  if (def.y.empty()) throw Error("y", "must have a formula");
  for (const std::string& formula : def.y) {
    quantities_.emplace_back(formula, scene);
    blank_.series.push_back({.name = formula, .hue = body_color(blank_.series.size())});
  }
  blank_.x.title = def.x_label.empty() ? axis_title(quantities().first(1)) : def.x_label;
  blank_.y.title = def.y_label.empty() ? axis_title(quantities().subspan(1)) : def.y_label;
  blank_.y.downward = scene.y == YAxis::kDown && std::ranges::all_of(def.y, is_along_y);
  for (const std::string& formula : def.theory) {
    quantities_.emplace_back(formula, scene);
    const bool is_first = blank_.series.size() == def.y.size();
    blank_.series.push_back({.name = is_first ? "theory" : "", .dashed = true});
  }
  curves_.assign(blank_.series.size(), Curve(def.x == "t" ? Curve::kMostRuns : kRunsOfALoop));
}

std::vector<double> QuantityPlot::values(const World& world) const {
  std::vector<double> values;
  values.reserve(quantities_.size());
  for (const Quantity& quantity : quantities_) values.push_back(quantity(world));
  return values;
}

void QuantityPlot::add(std::span<const double> values) {
  for (std::size_t at = 0; at < curves_.size(); ++at) curves_[at].add({values[0], values[at + 1]});
}

Chart QuantityPlot::chart() const {
  Chart chart = blank_;
  for (std::size_t at = 0; at < curves_.size(); ++at)
    chart.series[at].points = curves_[at].points();
  return chart;
}

}  // namespace carom::draw
