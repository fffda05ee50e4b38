// How rows, cloths, chains and blobs are written in a scene.
#pragma once

#include <carom/builders.hpp>
#include <carom/world.hpp>

#include "scene/fields.hpp"

namespace carom {

Words words_for(PinnedEnds type);
Fields fields_of(RowStep& step);
Fields fields_of(RowDef& def);
Fields fields_of(BlobDef& def);
void read(json5::Value value, Pin& out);
void read(json5::Value value, ClothDef& out);
void read(json5::Value value, const World& world, ChainDef& out);

}  // namespace carom
