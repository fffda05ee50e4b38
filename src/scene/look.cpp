#include "scene/look.hpp"

#include "scene/overlays.hpp"
#include "world/check.hpp"

#include <carom/quantity.hpp>

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

namespace carom {
namespace {

using json5::Kind;
using json5::Value;

constexpr std::size_t kMostPlots = 12;
constexpr std::size_t kMostCurves = 12;  // Of each kind, in one plot.
constexpr std::size_t kMostMeasurements = 100;

void read_formula_list(Value value, void* target) {
  auto& formulas = *static_cast<std::vector<std::string>*>(target);
  if (value.kind() != Kind::kList) return formulas.push_back(formula_text(value));
  for (const Value item : value.items()) formulas.push_back(formula_text(item));
}

/// One formula, or a list of them.
Field formulas(const char* key, std::vector<std::string>& texts, bool is_required = false) {
  static constexpr Form kForm{read_formula_list, write_erased<std::vector<std::string>>};
  Field field(key, texts);
  field.form = &kForm;
  field.is_required = is_required;
  return field;
}

std::string item_of(const std::string& list, std::size_t index) {
  return list + '[' + std::to_string(index) + ']';
}

void check_quantity(const std::string& field, const std::string& formula, const Scene& scene) {
  try {
    static_cast<void>(Quantity(formula, scene));
  } catch (const Error& error) {
    throw Error(field, error.reason());
  }
}

void check_curves(const std::string& field, const std::vector<std::string>& curves,
                  const Scene& scene) {
  for (std::size_t at = 0; at < curves.size(); ++at) {
    check_quantity(curves.size() == 1 ? field : item_of(field, at), curves[at], scene);
  }
}

}  // namespace

Words words_for(YAxis /*axis*/) {
  static constexpr std::string_view kWords[]{"down", "up"};
  return kWords;
}

Words words_for(Theme /*theme*/) {
  static constexpr std::string_view kWords[]{"dark", "light"};
  return kWords;
}

Words words_for(Statistic /*statistic*/) {
  static constexpr std::string_view kWords[]{"last", "mean", "min", "max"};
  return kWords;
}

Fields fields_of(Overlays& overlays) {
  Fields fields;
  for (const OverlayName& each : kOverlayNames)
    fields.emplace_back(each.name, overlays.*each.shown);
  return fields;
}

Fields fields_of(Trails& trails) {
  return {{"seconds", trails.seconds}, {"bodies", trails.bodies}};
}

Fields fields_of(Units& units) {
  return {{"length", units.length},
          {"mass", units.mass},
          {"time", units.time},
          {"energy", units.energy}};
}

Fields fields_of(PlotDef& def) {
  return {{"title", def.title},           formula_field("x", def.x), formulas("y", def.y, true),
          formulas("theory", def.theory), {"x_label", def.x_label},  {"y_label", def.y_label}};
}

Fields fields_of(MeasurementDef& def) {
  Field value = formula_field("value", def.value);
  value.is_required = true;
  return {{"name", def.name},
          value,
          formula_field("theory", def.theory),
          {"statistic", def.statistic},
          {"after", def.after},
          {"unit", def.unit}};
}

void read(Value value, Units& out) {
  if (value.kind() == Kind::kObject) return read_object(value, fields_of(out));
  if (value.kind() != Kind::kString || (value.string() != "SI" && value.string() != "si")) {
    value.must_be(R"("SI" or {length, mass, time, energy})");
  }
  out = {.length = "m", .mass = "kg"};
}

void read(Value value, PlotDef& out) {
  if (value.kind() == Kind::kString) return out.y.push_back(value.string());
  read_object(value, fields_of(out));
}

void read(Value value, MeasurementDef& out) {
  if (value.kind() == Kind::kString) return read(value, out.value);
  read_object(value, fields_of(out));
}

Fields look_fields(Scene& scene) {
  return {{"title", scene.title},
          {"background", scene.background},
          {"view", scene.view},
          {"overlays", scene.overlays},
          {"y", scene.y},
          {"theme", scene.theme},
          {"strobe", scene.strobe},
          {"units", scene.units},
          {"duration", scene.duration},
          {"until", scene.until},
          {"speed", scene.speed},
          {"plots", scene.plots},
          {"measurements", scene.measurements},
          {"question", scene.question},
          {"answer", scene.answer}};
}

Scene look_alone(const Scene& scene) {
  return {.title = scene.title,
          .background = scene.background,
          .view = scene.view,
          .overlays = scene.overlays,
          .trails = scene.trails,
          .y = scene.y,
          .theme = scene.theme,
          .strobe = scene.strobe,
          .units = scene.units,
          .parameters = scene.parameters,
          .duration = scene.duration,
          .until = scene.until,
          .speed = scene.speed,
          .plots = scene.plots,
          .measurements = scene.measurements,
          .question = scene.question,
          .answer = scene.answer};
}

void check_look(const Scene& scene) {
  if (const std::optional<Box>& view = scene.view) {
    if (view->width <= 0 || view->height <= 0) {
      throw Error("view", "must have a width and a height above 0");
    }
    check_box("view", *view);
    check_length("view", std::min(view->width, view->height));
  }
  check_between("trails.seconds", scene.trails.seconds, 0, std::numeric_limits<double>::max());
  check_between("strobe", scene.strobe, 0, limits::kMaxMagnitude);
  check_between("duration", scene.duration.value_or(0), 0, limits::kMaxMagnitude);
  check_length("speed", scene.speed);

  check_at_most("measurements", scene.measurements.size(), kMostMeasurements, "measurements");
  check_at_most("plots", scene.plots.size(), kMostPlots, "plots");
  for (std::size_t at = 0; at < scene.plots.size(); ++at) {
    const PlotDef& plot = scene.plots[at];
    if (plot.y.empty()) throw Error(item_of("plots", at) + ".y", "must have a formula");
    check_at_most(item_of("plots", at) + ".y", plot.y.size(), kMostCurves, "curves");
    check_at_most(item_of("plots", at) + ".theory", plot.theory.size(), kMostCurves, "curves");
  }
}

void check_quantities(const Scene& scene) {
  if (!scene.until.empty()) check_quantity("until", scene.until, scene);
  for (std::size_t at = 0; at < scene.plots.size(); ++at) {
    const PlotDef& plot = scene.plots[at];
    const std::string field = item_of("plots", at);
    check_quantity(field + ".x", plot.x, scene);
    check_curves(field + ".y", plot.y, scene);
    check_curves(field + ".theory", plot.theory, scene);
  }
  for (std::size_t at = 0; at < scene.measurements.size(); ++at) {
    const MeasurementDef& def = scene.measurements[at];
    const std::string field = item_of("measurements", at);
    check_quantity(field + ".value", def.value, scene);
    if (!def.theory.empty()) check_quantity(field + ".theory", def.theory, scene);
  }
}

}  // namespace carom
