// What JavaScript may ask of a scene's lesson. Formulas are only ever evaluated on this side.
#include <carom/quantity.hpp>

#include <cstddef>
#include <string>

#include "call.hpp"
#include "draw/look.hpp"
#include "scene/look.hpp"
#include "scene/parameters.hpp"
#include "scene/units.hpp"

namespace carom::web {
namespace {

void reply_lesson(Call& c) {
  Scene& scene = c.session().scene;
  Call::reply_object(Fields{{"y", scene.y},
                            {"units", scene.units},
                            {"parameters", scene.parameters},
                            {"duration", scene.duration},
                            {"until", scene.until},
                            {"speed", scene.speed},
                            {"plots", scene.plots},
                            {"question", scene.question},
                            {"answer", scene.answer}});
}

void reply_unit_names(Call& c) {
  const Units& units = c.session().scene.units;
  Call::reply_object(Fields{{"speed", unit_of(dimension::kSpeed, units)},
                            {"force", unit_of(dimension::kForce, units)},
                            {"torque", torque_unit(units)},
                            {"energy", unit_of(dimension::kEnergy, units)}});
}

void reply_area(Call& c) {
  const Vec2 size = c.world().settings().size;
  Call::reply_json(Box{0, 0, size.x, size.y});
}

void reply_usual_view(Call& c) {
  Scene& scene = c.session().scene;
  scene.view.reset();  // JavaScript has the one that counts.
  Call::reply_json(draw::look_of(scene).view);
}

std::size_t index_in(const Call& c) { return static_cast<std::size_t>(c.number()); }
const Quantity& quantity_in(const Call& c) { return c.session().quantities.at(index_in(c)); }
const Measurement& measurement_in(const Call& c) {
  return c.session().measurements.at(index_in(c));
}

void add_quantity(Call& c) {
  Session& session = c.session();
  session.quantities.emplace_back(c.text(), session.scene);
  Call::reply(session.quantities.size() - 1);
}

void add_measurement(Call& c) {
  Session& session = c.session();
  const auto def = c.definition<MeasurementDef>();
  Measurement measurement(def, session.scene);
  measurement.observe(c.world());
  session.measurements.push_back(measurement);
  session.scene.measurements.push_back(def);
}

void reply_measured(Call& c) {
  const Measurement& measurement = measurement_in(c);
  Call::reply(measurement.value());
  if (const auto theory = measurement.theory()) Call::reply(*theory);
}

void step_until_condition(Call& c) {
  Call::reply(step_until(c.world(), quantity_in(c)));
  c.session().observe();
}

constexpr Operation kLessonOperations[]{
    {"lesson", reply_lesson},
    {"unitNames", reply_unit_names},
    {"area", reply_area},
    {"usualView", reply_usual_view},
    {"playingSpeed", [](Call& c) { c.reply(draw::playing_speed(c.session().scene)); }},
    {"sceneWarnings", [](Call& c) { c.reply_json(c.session().scene.warnings); }},
    {"stepUntil", step_until_condition},

    {"addQuantity", add_quantity},
    {"quantity.value", [](Call& c) { c.reply(quantity_in(c)(c.world())); }},
    {"quantity.holds", [](Call& c) { c.reply(quantity_in(c).holds(c.world())); }},
    {"quantity.unit", [](Call& c) { c.reply_text(quantity_in(c).unit()); }},

    {"addMeasurement", add_measurement},
    {"measurement.count", [](Call& c) { c.reply(c.session().measurements.size()); }},
    {"measurement.name", [](Call& c) { c.reply_text(measurement_in(c).name()); }},
    {"measurement.unit", [](Call& c) { c.reply_text(measurement_in(c).unit()); }},
    {"measurement.numbers", reply_measured},
};

}  // namespace

std::span<const Operation> lesson_operations() { return kLessonOperations; }

}  // namespace carom::web
