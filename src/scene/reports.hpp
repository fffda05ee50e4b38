// The keys of what a world tells about itself: each is a field's name.
#pragma once

#include "scene/fields.hpp"

#include <carom/events.hpp>
#include <carom/links.hpp>
#include <carom/reports.hpp>

namespace carom {

Fields fields_of(Energy::Lost& lost);
Fields fields_of(Energy& energy);
Fields fields_of(Warning& warning);
Words words_for(Target::Kind kind);
Fields fields_of(Target& target);
Fields fields_of(Impact& impact);
/// With an id for its body, where a scene has a name.
Fields fields_of(LinkEnd& end);
Fields fields_of(Break& snap);
Words words_for(BodyForceType type);
Fields fields_of(BodyForce& force);
Words words_for(EventType type);
Fields fields_of(WorldEvent& event);

}  // namespace carom
