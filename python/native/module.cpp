// The module carom._native. Its types are in carom/_native.pyi.
#include "operations.hpp"
#include "pictures.hpp"
#include "runner.hpp"
#include "scene/collision_table.hpp"
#include "scene/event_table.hpp"
#include "shared_scene.hpp"
#include "traces.hpp"

#include <carom/clock.hpp>
#include <carom/quantity.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <string>
#include <utility>

namespace carom::python {
namespace {

namespace nb = nanobind;

nb::object from_errors_py(const char* name) {
  return nb::module_::import_("carom.errors").attr(name);
}

/// A message may have been cut short within a character.
nb::object lenient_str(const std::string& text) {
  return nb::steal(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void raise_in_python(const std::exception_ptr& failure, void* /*payload*/) {
  const auto raise = [](const nb::object& error) {
    PyErr_SetObject(error.type().ptr(), error.ptr());
  };
  try {
    std::rethrow_exception(failure);
  } catch (const SceneError& error) {
    raise(from_errors_py("SceneError")(lenient_str(error.what()), lenient_str(error.field()),
                                       lenient_str(error.reason()), error.line(), error.column()));
  } catch (const Error& error) {
    raise(from_errors_py("Error")(lenient_str(error.field()), lenient_str(error.reason())));
  }
}

/// A mistake in the keys of a call has no place that the user could look at.
auto with_keys(SharedScene& shared, std::span<const std::uint64_t> ids, std::string_view text,
               const auto& work) {
  std::vector<std::string> warnings;
  try {
    auto result = shared.use([&](Scene& scene) {
      Call call(scene, ids, text);
      auto made = work(call);
      warnings = call.warnings();
      return made;
    });
    for (const std::string& warning : warnings) from_errors_py("warn")(lenient_str(warning));
    return result;
  } catch (const SceneError& error) {
    throw Error(error.field(), error.reason());
  }
}

nb::bytearray call_operation(SharedScene& shared, const std::string& name,
                             const std::vector<std::uint64_t>& ids, std::string_view text) {
  const std::string reply = with_keys(shared, ids, text, [&](Call& call) {
    operation_named(name)(call);
    return std::move(call.bytes);
  });
  return nb::bytearray(reply.data(), reply.size());
}

void read_into(SharedScene* shared, const nb::bytes& bytes, std::string_view options_text) {
  SceneOptions options;
  try {
    read_object(
        json5::Document("", options_text).root(),
        {{"source", options.source}, {"seed", options.seed}, {"overrides", options.overrides}});
  } catch (const SceneError& error) {
    throw Error(error.field(), error.reason());
  }
  const std::string_view text(bytes.c_str(), bytes.size());
  without_gil([&] { new (shared) SharedScene(read_scene(text, options)); });
}

void bind_scene(nb::module_& module) {
  nb::class_<SharedScene>(module, "Scene")
      .def("__init__", read_into)
      .def("call", call_operation)
      .def("copy",
           [](SharedScene& shared) {
             return shared.use([](const Scene& scene) { return new SharedScene(scene); });
           })
      .def("step", [](SharedScene& shared) {
        shared.use_without_gil([](Scene& scene) { scene.world.step(); });
      });

  nb::class_<Clock>(module, "Clock")
      .def("__init__",
           [](Clock* clock, double rate, double catch_up) {
             new (clock) Clock({.rate = rate, .catch_up = catch_up});
           })
      .def("advance", &Clock::advance)
      .def_prop_ro("blend", &Clock::blend)
      .def_prop_ro("dropped", &Clock::dropped);
}

struct ObservedMeasurement : Observer, Measurement {
  ObservedMeasurement(MeasurementDef def, const Scene& scene)
      : Measurement(std::move(def), scene) {}
  void observe(const World& world, std::uint64_t /*step*/) override { Measurement::observe(world); }
};

void bind_measuring(nb::module_& module) {
  nb::class_<Quantity>(module, "Quantity")
      .def("__init__",
           [](Quantity* quantity, SharedScene& shared, std::string_view keys) {
             new (quantity) Quantity(with_keys(shared, {}, keys, [](Call& call) {
               return Quantity(call.take<std::string>(), call.scene());
             }));
           })
      .def("value",
           [](const Quantity& quantity, SharedScene& shared) {
             return shared.use([&](const Scene& scene) { return quantity(scene.world); });
           })
      .def("step_until",
           [](const Quantity& condition, SharedScene& shared) {
             bool has_turned = false;
             shared.use_without_gil(
                 [&](Scene& scene) { has_turned = step_until(scene.world, condition); });
             return has_turned;
           })
      .def_prop_ro("formula", &Quantity::formula)
      .def_prop_ro("unit", &Quantity::unit);

  nb::class_<ObservedMeasurement, Observer>(module, "Measurement")
      .def("__init__",
           [](ObservedMeasurement* measurement, SharedScene& shared, std::string_view keys) {
             new (measurement) ObservedMeasurement(with_keys(shared, {}, keys, [](Call& call) {
               return ObservedMeasurement(call.take<MeasurementDef>(), call.scene());
             }));
           })
      .def("observe",
           [](ObservedMeasurement& measurement, SharedScene& shared) {
             shared.use([&](const Scene& scene) { measurement.observe(scene.world, 0); });
           })
      .def_prop_ro("name", &Measurement::name)
      .def_prop_ro("unit", &Measurement::unit)
      .def_prop_ro("value", &Measurement::value)
      .def_prop_ro("theory", &Measurement::theory);
}

/// Frees them as it goes, so that a run is never in memory twice.
nb::bytearray taken(std::vector<double>& numbers) {
  const std::vector<double> owned = std::move(numbers);
  return nb::bytearray(owned.data(), owned.size() * sizeof(double));
}

nb::list taken(std::vector<Trace>& traces) {
  nb::list list;
  for (Trace& trace : traces)
    list.append(nb::make_tuple(trace.id, trace.label, trace.first, taken(trace.rows)));
  return list;
}

void bind_observers(nb::module_& module) {
  nb::class_<TraceDef>(module, "TraceDef")
      .def(nb::init<std::vector<std::string>, std::optional<std::vector<std::uint64_t>>>(),
           nb::arg(), nb::arg().none());

  nb::class_<Traces, Observer>(module, "Traces")
      .def(nb::init<std::uint64_t, std::size_t, TraceDef, TraceDef, TraceDef>())
      .def_prop_ro("stride", &Traces::stride)
      .def("take_totals", [](Traces& traces) { return taken(traces.totals); })
      .def("take_traces", [](Traces& traces) {
        return nb::make_tuple(taken(traces.bodies.traces), taken(traces.links.traces),
                              taken(traces.joints.traces));
      });

  nb::class_<Samples, Observer>(module, "Samples")
      .def(nb::init<std::uint64_t, Quantity>())
      .def("take", [](Samples& samples) { return taken(samples.values); });

  nb::class_<Film, Observer>(module, "Film")
      .def("__init__",
           [](Film* film, SharedScene& shared, std::uint64_t steps, bool is_still,
              std::string_view keys) {
             new (film) Film(with_keys(shared, {}, keys, [&](Call& call) {
               return Film(call.scene(), steps, call.take<std::optional<int>>(), is_still);
             }));
           })
      .def_ro("frames", &Film::frames);

  nb::class_<Plots, Observer>(module, "Plots")
      .def("__init__",
           [](Plots* plots, SharedScene& shared, double width, std::string_view keys) {
             new (plots) Plots(with_keys(shared, {}, keys, [&](Call& call) {
               const Scene& scene = call.scene();
               const bool is_own = call.keys().members().count() == 0;
               return Plots(scene, is_own ? scene.plots : std::vector{call.take<PlotDef>()}, width);
             }));
           })
      .def("svg", &Plots::svg);
}

/// The table refers to the scene's world, which `watch` readies for it.
template <typename Table>
void bind_table(nb::module_& module, const char* name, void (*watch)(World&)) {
  nb::class_<Rows<Table>, Observer>(module, name)
      .def(
          "__init__",
          [watch](Rows<Table>* rows, SharedScene& shared) {
            shared.use([&](Scene& scene) {
              watch(scene.world);
              new (rows) Rows<Table>(scene.world);
            });
          },
          nb::keep_alive<1, 2>())
      .def_ro("csv", &Rows<Table>::csv);
}

void bind_runner(nb::module_& module) {
  nb::class_<Runner>(module, "Runner")
      .def(
          "__init__",
          [](Runner* runner, SharedScene& shared, std::uint64_t steps,
             std::optional<Quantity> until, Runner::Observers observers) {
            shared.use([&](const Scene& scene) {
              new (runner) Runner(scene.world, steps, std::move(until), std::move(observers));
            });
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("advance",
           [](Runner& runner, SharedScene& shared) {
             bool has_more = false;
             shared.use_without_gil([&](Scene& scene) { has_more = runner.advance(scene.world); });
             return has_more;
           })
      .def("finish",
           [](Runner& runner, SharedScene& shared) {
             shared.use([&](const Scene& scene) { runner.finish(scene.world); });
           })
      .def_prop_ro("steps_made", &Runner::steps_made)
      .def_prop_ro("met", &Runner::met);
}

}  // namespace

NB_MODULE(_native, module) {
  nb::set_leak_warnings(false);  // A daemon thread or a notebook's history may outlive the module.
  nb::register_exception_translator(raise_in_python);
  module.attr("VERSION") = CAROM_VERSION;
  const nb::class_<Observer> observer(module, "Observer");
  bind_scene(module);
  bind_measuring(module);
  bind_observers(module);
  bind_table<EventTable>(module, "Events", [](World& world) { world.set_events(true); });
  bind_table<CollisionTable>(module, "Collisions", watch_collisions);
  bind_runner(module);
}

}  // namespace carom::python
