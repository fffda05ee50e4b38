// Stills: the last step of a run, and pages of charts.
#include "draw/framing.hpp"
#include "draw/pdf.hpp"
#include "draw/png.hpp"
#include "draw/raster.hpp"
#include "draw/svg.hpp"
#include "draw/text.hpp"
#include "recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace carom::app {
namespace {

std::string encode_still(const draw::Frame& frame, Format format) {
  if (format == Format::kSvg) return draw::encode_svg(frame);
  warn_of_missing_glyphs(frame);
  return format == Format::kPdf ? draw::encode_pdf(frame)
                                : draw::encode_png(draw::rasterize(frame));
}

class LastStep : public Recorder {
 public:
  LastStep(const Take& take, PendingFile& file, Format format)
      : Recorder(take, file), format_(format) {}

  void finish() override {
    draw::Look look = take().illustrator.look();
    if (const Box view = draw::updated_view(take().scene, look.view); view != look.view) {
      look.view = view;
      viewport_ = draw::fit(look.shown(), viewport_.width, viewport_.height, viewport_.pen);
    }
    file().write(encode_still(take().illustrator.frame(take().world, viewport_), format_));
  }

 private:
  Format format_;
  draw::Viewport viewport_ = take().viewport();
};

}  // namespace

std::string encode_charts(std::span<const draw::Chart> charts, const std::string& title,
                          const OutputOptions& options, Format format) {
  draw::Page page{.title = title};
  if (charts.size() > 1) {
    page.size = {1000, std::max(440.0, 340 * std::ceil(static_cast<double>(charts.size()) / 2))};
    page.columns = 2;
  }
  if (options.width) page.scale = *options.width / page.size.x;
  return encode_still(draw::frame_of(charts, page), format);
}

void warn_of_missing_glyphs(const draw::Frame& frame) {
  std::string text;
  for (const draw::Shape& shape : frame.shapes) {
    if (const auto* label = std::get_if<draw::Label>(&shape)) text += label->text + ' ';
  }
  if (text.empty()) return;
  if (const std::string missing = draw::missing_glyphs(text); !missing.empty()) {
    tell(fmt::format(
        "carom: no font has \"{}\", so boxes stand in for it. Install one that does, such as "
        "Noto (fonts-noto-core, fonts-noto-cjk).",
        missing));
  }
}

std::unique_ptr<Recorder> record_picture(const Take& take, PendingFile& file, Format format) {
  return std::make_unique<LastStep>(take, file, format);
}

}  // namespace carom::app
