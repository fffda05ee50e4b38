// What a picture shows, when the scene does not say.
#pragma once

#include <carom/scene.hpp>

#include <cstdint>

namespace carom::draw {

/// Whether it has open bounds and neither a view nor a size, and does not suit the default one.
bool frames_itself(const Scene& scene);

/// If it does, a frame around all that it holds during the next `steps`. If not, its `view`, or
/// else its area.
Box view_of(const Scene& scene, std::uint64_t steps);

/// `view` is what `view_of` gave. That looks only so far ahead, so for a picture of the scene as it
/// is now, a frame may have to grow. Its proportions stay.
Box updated_view(const Scene& scene, const Box& view);

}  // namespace carom::draw
