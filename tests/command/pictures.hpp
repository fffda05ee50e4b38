// Makes pictures of scenes, and measures them.
#pragma once

#include "base/vec2.hpp"
#include "draw/illustrator.hpp"
#include "draw/mesh.hpp"
#include "draw/raster.hpp"

#include <carom/scene.hpp>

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
  return illustrator.frame(scene.world, viewport_of(look.view));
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
