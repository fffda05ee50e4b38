// How rows, cloths, chains and blobs are written in a scene.
#pragma once

#include <carom/builders.hpp>
#include <carom/world.hpp>

#include "scene/json5.hpp"

namespace carom {

void read(json5::Value value, RowStep& out);
void read(json5::Value value, RowDef& out);
void read(json5::Value value, Pin& out);
void read(json5::Value value, ClothDef& out);
void read(json5::Value value, PinnedEnds& out);
void read(json5::Value value, const World& world, ChainDef& out);
void read(json5::Value value, BlobDef& out);

}  // namespace carom
