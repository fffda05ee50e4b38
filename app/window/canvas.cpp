#include "window/canvas.hpp"

#include "draw/palette.hpp"
#include "draw/raster.hpp"
#include "draw/text.hpp"
#include "draw/typography.hpp"
#include "window/theme.hpp"

#include <fmt/core.h>

#include <cmath>

namespace carom::app {
namespace {

constexpr int kFramesToKeepWords = 120;
constexpr std::size_t kMostLines = 60;

bool is_accelerated(SDL_Renderer& renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(&renderer, &info);
  return (info.flags & SDL_RENDERER_ACCELERATED) != 0;
}

/// Marks a command whose data is a mesh. `Canvas::render` draws it, and never calls this.
void mesh_command(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {}

}  // namespace

Canvas::Canvas(SDL_Renderer& renderer)
    : renderer_(&renderer), has_graphics_card_(is_accelerated(renderer)) {
  upload(draw::mesh_texture(), sprites_);
}

void Canvas::set_scale(double scale) {
  if (scale == scale_ && style_ == wanted_) return;
  scale_ = scale;
  style_ = wanted_;
  upload(apply_theme(colors(), scale, style_.letters), font_);
  ImGui::GetIO().Fonts->SetTexID(font_.get());
  // Without a graphics card, SDL cannot blend between texels, which soft edges rely on.
  ImGui::GetStyle().AntiAliasedLinesUseTex = has_graphics_card_;
}

float Canvas::points(double count) const { return static_cast<float>(std::round(count * scale_)); }

void Canvas::upload(const draw::Image& image, Owned<SDL_Texture>& texture) const {
  int width = 0;
  int height = 0;
  if (texture) SDL_QueryTexture(texture.get(), nullptr, nullptr, &width, &height);
  if (width != image.width || height != image.height) {
    texture = own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                    image.width, image.height),
                  "a texture");
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  }
  SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), 4 * image.width);
}

void Canvas::show(const draw::Frame& frame, ImVec2 corner) {
  const draw::Viewport& viewport = frame.viewport;
  const ImVec2 far_corner = im(vec(corner) + Vec2{1.0 * viewport.width, 1.0 * viewport.height});
  if (slots_in_use_ == slots_.size()) slots_.emplace_back();
  Slot& slot = slots_[slots_in_use_++];
  ImDrawList& list = *ImGui::GetWindowDrawList();

  // SDL's own software triangles have hard edges, and are slower than our rasteriser.
  if (!has_graphics_card_) {
    draw::rasterize(frame, slot.image);
    upload(slot.image, slot.texture);
    list.AddImage(slot.texture.get(), corner, far_corner);
    return;
  }

  draw::tessellate(frame, slot.mesh);
  for (draw::Vertex& vertex : slot.mesh.vertices) {
    vertex.x += corner.x;
    vertex.y += corner.y;
  }
  list.PushClipRect(corner, far_corner, true);
  list.AddRectFilled(corner, far_corner, im(frame.background));
  if (!slot.mesh.indices.empty()) list.AddCallback(mesh_command, &slot.mesh);
  for (const draw::Shape& shape : frame.shapes) {
    if (const auto* label = std::get_if<draw::Label>(&shape)) {
      show(*label, viewport.scale, vec(corner) + viewport.to_pixels(label->at));
    }
  }
  list.PopClipRect();
}

double Canvas::show(const draw::Label& label, double scale, Vec2 pixel) {
  Words& words = words_[fmt::format("{:.1f} {} {} {} {} {} {}", label.size * scale, im(label.color),
                                    im(label.halo), static_cast<int>(label.align), label.bold,
                                    label.upward, label.text)];
  if (!words.texture) {
    const draw::Lettering lettering = draw::set_in_type(label, scale);
    upload(lettering.image, words.texture);
    words.offset = lettering.offset;
    words.size = {1.0 * lettering.image.width, 1.0 * lettering.image.height};
    words.advance = lettering.advance;
  }
  words.last_used = ImGui::GetFrameCount();
  const Vec2 corner = Vec2{std::round(pixel.x), std::round(pixel.y)} + words.offset;
  ImGui::GetWindowDrawList()->AddImage(words.texture.get(), im(corner), im(corner + words.size));
  return words.advance;
}

void Canvas::text(std::string_view text, Color color, float width, double size, bool bold) {
  const double em = size * scale_;
  const double line_height = std::round(1.35 * em);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  std::vector<std::string_view> lines = draw::wrapped(text, width / em / (bold ? 1.1 : 0.97));
  lines.resize(std::min(lines.size(), kMostLines));
  Vec2 extent;
  for (const std::string_view line : lines) {
    const draw::Label label{.text = std::string(line), .size = size, .color = color, .bold = bold};
    extent.x = std::max(extent.x, show(label, scale_, corner + Vec2{0, extent.y + em}));
    extent.y += line_height;
  }
  ImGui::Dummy(im(extent));
}

void Canvas::render(const ImDrawData& data) {
  SDL_RenderSetClipRect(renderer_, nullptr);
  const Color panel = colors().panel;
  SDL_SetRenderDrawColor(renderer_, panel.red, panel.green, panel.blue, 255);
  SDL_RenderClear(renderer_);
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) render(*list, command);
  }
  slots_in_use_ = 0;
  std::erase_if(words_, [](const auto& entry) {
    return ImGui::GetFrameCount() - entry.second.last_used > kFramesToKeepWords;
  });
}

void Canvas::render(const ImDrawList& list, const ImDrawCmd& command) {
  const ImVec4& box = command.ClipRect;
  const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                      static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
  if (clip.w <= 0 || clip.h <= 0) return;
  SDL_RenderSetClipRect(renderer_, &clip);

  if (command.UserCallback == mesh_command) {
    const auto& mesh = *static_cast<const draw::Mesh*>(command.UserCallbackData);
    const draw::Vertex& first = mesh.vertices.front();
    SDL_RenderGeometryRaw(renderer_, sprites_.get(), &first.x, sizeof first,
                          reinterpret_cast<const SDL_Color*>(&first.color), sizeof first, &first.u,
                          sizeof first, static_cast<int>(mesh.vertices.size()), mesh.indices.data(),
                          static_cast<int>(mesh.indices.size()), sizeof mesh.indices[0]);
  } else if (command.ElemCount > 0) {
    const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
    SDL_RenderGeometryRaw(renderer_, static_cast<SDL_Texture*>(command.TextureId), &first.pos.x,
                          sizeof first, reinterpret_cast<const SDL_Color*>(&first.col),
                          sizeof first, &first.uv.x, sizeof first,
                          list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                          list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
}

}  // namespace carom::app
