// The trace of a run: a row for each body at each step.
#pragma once

#include "files.hpp"

#include <carom/scene.hpp>

namespace carom::app {

void write_csv_header(const Scene& scene, PendingFile& file);
void write_csv_rows(const Scene& scene, PendingFile& file);

}  // namespace carom::app
