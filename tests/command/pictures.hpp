// Makes pictures of scenes, and measures them.
#pragma once

#include "base/vec2.hpp"
#include "draw/illustrator.hpp"
#include "draw/mesh.hpp"
#include "draw/raster.hpp"
#include "draw/text.hpp"

#include <carom/scene.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <tuple>
#include <vector>

namespace carom::draw {

constexpr double kPi = std::numbers::pi;

/// A scene after some steps, on black and 200 × 100 unless it says otherwise.
inline Frame frame_after(int steps, const std::string& keys, const Overlays& overlays = {},
                         double trails = 0) {
  Scene scene = read_scene("{size: [200, 100], " + keys + '}');
  Look look = look_of(scene);
  look.background = scene.background.value_or(Color{});
  look.overlays = overlays;
  look.trails.seconds = trails;
  Illustrator illustrator(look);
  illustrator.observe(scene.world);
  for (int step = 0; step < steps; ++step) {
    scene.world.step();
    illustrator.observe(scene.world);
  }
  return illustrator.frame(scene.world, viewport_for(look));
}

/// A whole scene, as it asks to be shown, after some time.
inline Frame frame_at(double time, const std::string& keys) {
  Scene scene = read_scene('{' + keys + '}');
  const std::uint64_t steps = std::llround(time * scene.world.settings().rate);
  Illustrator illustrator(look_of(scene, steps));
  illustrator.observe(scene.world);
  while (scene.world.steps() < steps) {
    scene.world.step();
    illustrator.observe(scene.world);
  }
  return illustrator.frame(scene.world, viewport_for(illustrator.look()));
}

inline Image picture(const std::string& keys) { return rasterize(frame_after(0, keys)); }

template <typename Kind>
std::vector<Kind> all(const Frame& frame) {
  std::vector<Kind> found;
  for (const Shape& shape : frame.shapes) {
    if (const auto* kind = std::get_if<Kind>(&shape)) found.push_back(*kind);
  }
  return found;
}

/// With a line for each label.
inline std::string text_in(const Frame& frame) {
  std::string text = "\n";
  for (const Label& label : all<Label>(frame)) text += label.text + '\n';
  return text;
}

/// In pixels, as the font has it.
inline Extent ink_of(const Label& label, const Viewport& viewport) {
  const Lettering lettering = set_in_type(label, viewport.scale);
  const Vec2 corner = lettering.corner_at(viewport.to_pixels(label.at));
  const Vec2 margin = Vec2{1, 1} * (1 + std::ceil(kHaloWidth * label.size * viewport.scale / 2));
  return {corner + margin,
          corner + Vec2{1.0 * lettering.image.width, 1.0 * lettering.image.height} - margin};
}

/// The labels that leave the picture or cover another.
inline std::string illegible_in(const Frame& frame) {
  const Extent picture{{}, {1.0 * frame.viewport.width, 1.0 * frame.viewport.height}};
  std::vector<Extent> earlier;
  std::string found;
  for (const Label& label : all<Label>(frame)) {
    const Extent ink = ink_of(label, frame.viewport);
    const auto meets = [&](const Extent& other) {
      return ink.low.x < other.high.x && other.low.x < ink.high.x && ink.low.y < other.high.y &&
             other.low.y < ink.high.y;
    };
    const bool is_whole = picture.contains(ink.low) && picture.contains(ink.high);
    if (!is_whole || std::ranges::any_of(earlier, meets)) found += label.text + '\n';
    earlier.push_back(ink);
  }
  return found;
}

inline Color pixel(const Image& image, std::size_t x, std::size_t y) {
  return image.pixels.at(y * static_cast<std::size_t>(image.width) + x);
}

/// In pixels.
inline double red_area(const Image& image) {
  double area = 0;
  for (const Color color : image.pixels) area += color.red / 255.0;
  return area;
}

/// The area that a graphics card would fill, by sampling each triangle evenly.
inline double painted_area(const Mesh& mesh) {
  constexpr int kSamples = 200;
  const Image texture = mesh_texture();
  double area = 0;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto at = [&](double s, double t, auto read) {
      const auto corner = [&](int k) { return read(mesh.vertices.at(mesh.indices[first + k])); };
      return corner(0) * (1 - s - t) + corner(1) * s + corner(2) * t;
    };
    const auto place = [](const Vertex& v) { return Vec2{v.x, v.y}; };
    const double size =
        std::abs(cross(at(1, 0, place) - at(0, 0, place), at(0, 1, place) - at(0, 0, place)));
    for (int sample = 0; sample < kSamples; ++sample) {
      double s = (sample + 0.5) / kSamples;
      double t = std::fmod((sample + 0.5) * std::numbers::phi, 1);
      if (s + t > 1) std::tie(s, t) = std::pair(1 - s, 1 - t);
      const Vec2 texel = at(s, t, [](const Vertex& v) { return Vec2{v.u, v.v}; });
      const Color color = pixel(texture, static_cast<std::size_t>(texel.x * texture.width),
                                static_cast<std::size_t>(texel.y * texture.height));
      const double alpha = at(s, t, [](const Vertex& v) { return v.color.alpha / 255.0; });
      area += size / 2 / kSamples * alpha * color.alpha / 255;
    }
  }
  return area;
}

}  // namespace carom::draw
