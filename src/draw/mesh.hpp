// The triangle back end, for a graphics card. All of a frame's shapes make one batch over one
// texture: a small disc is a square of four vertices. Labels are left to the caller.
#pragma once

#include "draw/frame.hpp"
#include "draw/image.hpp"

#include <cstdint>
#include <vector>

namespace carom::draw {

struct Vertex {
  float x = 0;  ///< In pixels.
  float y = 0;
  Color color{};
  float u = 0;  ///< In the texture, from 0 to 1.
  float v = 0;
};

struct Mesh {
  std::vector<Vertex> vertices{};
  std::vector<std::uint32_t> indices{};  ///< Three for each triangle.
};

/// White discs of many sizes. It is to be sampled linearly.
Image mesh_texture();

/// Puts the frame's shapes in place of what `mesh` held, anti-aliased and cut to near the viewport.
void tessellate(const Frame& frame, Mesh& mesh);

}  // namespace carom::draw
