// What the back ends that use Cairo share.
#pragma once

#include "draw/frame.hpp"

#include <cairo.h>

#include <memory>

namespace carom::draw {

template <auto kRelease>
struct Release {
  void operator()(auto* object) const { kRelease(object); }
};
template <typename Object, auto kRelease>
using Owned = std::unique_ptr<Object, Release<kRelease>>;

inline void set_color(cairo_t* cairo, Color color) {
  cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
}

/// At the origin, as glyphs that are not fitted to pixels. An em is `size` long.
void print_label(cairo_t* cairo, const Label& label, double size);

}  // namespace carom::draw
