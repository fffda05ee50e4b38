#pragma once

#include <carom/scene.hpp>

#include <filesystem>
#include <string>

namespace carom::lab {

/// A small scene with some of everything, after things were removed, changed, pushed and grabbed.
Scene menagerie(BoundsType bounds, int steps);

/// The same for joints, pulleys, special surfaces and sensors. A joint breaks in its last step.
Scene workshop(BoundsType bounds, int steps);

/// Some hundred rough discs, after they have fallen for so many steps.
Scene poured_heap(int steps);

void advance(World& world, int steps);
Scene reopened(const Scene& scene);

/// Of a file, by its path from the root of the repository.
std::string text_of(const std::filesystem::path& path);

}  // namespace carom::lab
