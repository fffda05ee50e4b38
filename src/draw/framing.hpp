// What a picture shows, when the scene does not say.
#pragma once

#include <carom/scene.hpp>

#include <cstdint>

namespace carom::draw {

/// The scene's `view`, or else its area. But if its bounds are open, and it has no size and does
/// not suit the default one, a frame around all that it holds during the next `steps`.
Box view_of(const Scene& scene, std::uint64_t steps);

/// `view` is what `view_of` gave. That looks only so far ahead, so for a picture of the scene as it
/// is now, a frame may have to grow. Its proportions stay.
Box updated_view(const Scene& scene, const Box& view);

}  // namespace carom::draw
