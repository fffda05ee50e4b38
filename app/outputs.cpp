#include "outputs.hpp"

#include "csv.hpp"
#include "draw/frame.hpp"
#include "draw/png.hpp"
#include "draw/raster.hpp"
#include "files.hpp"
#include "scene/spelling.hpp"
#include "usage_error.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <set>

namespace carom::app {
namespace {

namespace fs = std::filesystem;

/// What one kind of file does at each stage of a run. `start` throws `Error` if it cannot show the
/// scene.
struct Format {
  using Stage = void (*)(const Scene& scene, PendingFile& file);
  static void nothing(const Scene& /*scene*/, PendingFile& /*file*/) {}

  std::string_view extension;
  Stage start = nothing;
  Stage record = nothing;
  Stage finish = nothing;
};

void check_picture_size(const Scene& scene, PendingFile& /*file*/) { draw::viewport_of(scene); }

void write_png(const Scene& scene, PendingFile& file) {
  file.write(draw::encode_png(draw::rasterize(draw::frame_of(scene))));
}

constexpr std::array kFormats{
    Format{.extension = ".csv", .start = write_csv_header, .record = write_csv_rows},
    Format{.extension = ".png", .start = check_picture_size, .finish = write_png},
};

[[noreturn]] void refuse(std::string_view path, std::string_view reason) {
  throw UsageError(fmt::format("--out {}: {}", path, reason));
}

const Format& format_of(const std::string& path) {
  const std::string extension = fs::path(path).extension().string();
  std::vector<std::string_view> known;
  for (const Format& format : kFormats) {
    if (same_word(extension, format.extension)) return format;
    known.push_back(format.extension);
  }
  const std::string problem = extension.empty() ? "the name has no extension"
                                                : fmt::format("cannot write {} files", extension);
  refuse(path, fmt::format("{}; use {}", problem, alternatives(known)));
}

}  // namespace

void check_output_paths(std::span<const std::string> paths, const std::string& scene_path) {
  std::set<fs::path> targets;
  for (const std::string& path : paths) {
    std::error_code error;
    if (fs::equivalent(path, scene_path, error)) refuse(path, "this would overwrite the scene");
    format_of(path);

    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (error) refuse(path, error.message());
    if (!fs::is_directory(target.parent_path())) {
      refuse(path, fmt::format("there is no folder {}", fs::path(path).parent_path().string()));
    }
    if (fs::exists(target) && !fs::is_regular_file(target)) {
      refuse(path, "this exists, and is not a plain file");
    }
    if (!targets.insert(target).second) refuse(path, "this file is named twice");
  }
}

struct Outputs::Output {
  explicit Output(const std::string& path) : format(format_of(path)), file(path) {}

  Format format;
  PendingFile file;
};

Outputs::Outputs(std::span<const std::string> paths, const Scene& scene) {
  for (const std::string& path : paths) {
    Output& output = *outputs_.emplace_back(std::make_unique<Output>(path));
    try {
      output.format.start(scene, output.file);
    } catch (const Error& error) {
      refuse(path, error.reason());
    }
  }
}

Outputs::~Outputs() = default;

void Outputs::record(const Scene& scene) {
  for (const auto& output : outputs_) output->format.record(scene, output->file);
}

void Outputs::finish(const Scene& scene) {
  for (const auto& output : outputs_) {
    output->format.finish(scene, output->file);
    output->file.close();
  }
  for (const auto& output : outputs_) output->file.commit();
}

}  // namespace carom::app
