// All that a scene has besides its world: how it is shown, and what is measured in it.
#pragma once

#include "scene/fields.hpp"

#include <carom/scene.hpp>

namespace carom {

Words words_for(YAxis axis);
Words words_for(Theme theme);
Words words_for(Statistic statistic);

Fields fields_of(Overlays& overlays);
/// With its bodies as ids.
Fields fields_of(Trails& trails);
Fields fields_of(Units& units);
Fields fields_of(PlotDef& def);
Fields fields_of(MeasurementDef& def);

/// "SI", or an object.
void read(json5::Value value, Units& out);
/// These two may be just the formula.
void read(json5::Value value, PlotDef& out);
void read(json5::Value value, MeasurementDef& out);

/// All but the trails and the parameters, which a saved run writes in a form of its own.
Fields look_fields(Scene& scene);
/// A copy of all but the world and the warnings.
Scene look_alone(const Scene& scene);

/// These throw `Error`. The second needs the world as it starts.
void check_look(const Scene& scene);
void check_quantities(const Scene& scene);

}  // namespace carom
