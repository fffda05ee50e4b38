#include "window/theme.hpp"

#include "base/unicode.hpp"
#include "draw/text.hpp"
#include "window/canvas.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace carom::app {
namespace {

constexpr double kFontSize = 13;  // In points.
constexpr std::u32string_view kSigns = U"×−·°…←→↑↓⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
constexpr std::size_t kMostGlyphs = 512;

void set_colors(ImGuiStyle& style, const PanelColors& colors) {
  const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(im(color));
  };
  paint(colors.text, {ImGuiCol_Text});
  paint(colors.quiet_text, {ImGuiCol_TextDisabled});
  paint(colors.panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
  paint(draw::mix(colors.panel, colors.control, 0.7), {ImGuiCol_PopupBg});
  paint(colors.control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border,
                         ImGuiCol_ScrollbarGrab});
  paint(draw::mix(colors.control, colors.accent, 0.15),
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive,
         ImGuiCol_ScrollbarGrabHovered});
  paint(draw::mix(colors.control, colors.accent, 0.45),
        {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_ScrollbarGrabActive,
         ImGuiCol_TextSelectedBg});
  paint(colors.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

/// The glyphs come from Pango, so that widgets and plots share a font, whatever its file's format.
draw::Image make_font(ImFontAtlas& atlas, double scale, std::string_view letters) {
  const double line_height = std::round(1.25 * kFontSize * scale);
  const double baseline = std::round(0.97 * kFontSize * scale);
  static constexpr std::array<ImWchar, 3> kOnlyASpace{' ', ' ', 0};
  ImFontConfig config;
  config.SizePixels = static_cast<float>(line_height);
  config.GlyphRanges = kOnlyASpace.data();
  atlas.Clear();
  ImFont* font = atlas.AddFontDefault(&config);

  std::u32string characters(kSigns);
  for (char32_t code = ' '; code <= '~'; ++code) characters += code;
  while (!letters.empty() && characters.size() < kMostGlyphs) {
    const CodePoint code = decode_utf8(letters);
    letters.remove_prefix(code.length);
    const bool is_new = code.value > '~' && characters.find(code.value) == std::u32string::npos;
    if (is_new && code.value < IM_UNICODE_CODEPOINT_MAX) characters += code.value;
  }
  std::vector<std::pair<int, draw::Image>> glyphs;
  for (const char32_t code : characters) {
    draw::Label label{.size = kFontSize, .color = draw::kPaper};
    append_utf8(label.text, code);
    draw::Lettering glyph = draw::set_in_type(label, scale);
    const int place = atlas.AddCustomRectFontGlyph(
        font, static_cast<ImWchar>(code), glyph.image.width, glyph.image.height,
        static_cast<float>(glyph.advance), im(glyph.offset + Vec2{0, baseline}));
    glyphs.emplace_back(place, std::move(glyph.image));
  }

  draw::Image texture;
  unsigned char* alphas = nullptr;
  atlas.GetTexDataAsAlpha8(&alphas, &texture.width, &texture.height);
  texture.pixels.resize(static_cast<std::size_t>(texture.width) * texture.height);
  for (const auto& [place, image] : glyphs) {
    const ImFontAtlasCustomRect& box = *atlas.GetCustomRectByIndex(place);
    for (int index = 0; index < std::ssize(image.pixels); ++index) {
      const int row = box.Y + index / image.width;
      alphas[row * texture.width + box.X + index % image.width] = image.pixels[index].alpha;
    }
  }
  std::transform(alphas, alphas + texture.pixels.size(), texture.pixels.begin(),
                 [](int alpha) { return draw::with_alpha(draw::kPaper, alpha); });
  return texture;
}

}  // namespace

draw::Image apply_theme(const PanelColors& colors, double scale, std::string_view letters) {
  ImGuiStyle& style = ImGui::GetStyle() = {};
  set_colors(style, colors);
  style.WindowPadding = {14, 8};
  style.FramePadding = {8, 3};
  style.ItemSpacing = {8, 5};
  style.CellPadding = {0, 1};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(static_cast<float>(scale));
  return make_font(*ImGui::GetIO().Fonts, scale, letters);
}

}  // namespace carom::app
