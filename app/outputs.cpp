#include "outputs.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "interrupt.hpp"
#include "recorder.hpp"
#include "usage_error.hpp"
#include "wanted_bodies.hpp"
#include "wanted_joints.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <list>
#include <set>

namespace carom::app {
namespace {

namespace fs = std::filesystem;

// In the order of `Format`. Plots come in the first four, and tables in the first.
constexpr std::array<std::string_view, 7> kExtensions{".csv", ".png", ".svg", ".pdf",
                                                      ".gif", ".mp4", ".json"};
constexpr std::size_t kPlotFormats = 4;

// In the order of `Table`.
constexpr std::array kTableFlags{"--events", "--table", "--collisions"};

[[noreturn]] void refuse(const OutputRequest& request, std::string_view reason) {
  std::string flag =
      request.table ? kTableFlags.at(static_cast<std::size_t>(*request.table)) : "--out";
  if (request.plot) flag = "--plot " + *request.plot;
  throw UsageError(printable(fmt::format("{} {}: {}", flag, request.path, reason)));
}

Format format_among(const OutputRequest& request, std::size_t count) {
  const std::string extension = fs::path(request.path).extension().string();
  const auto known = std::span(kExtensions).first(count);
  for (std::size_t index = 0; index < known.size(); ++index) {
    if (same_word(extension, known[index])) return static_cast<Format>(index);
  }
  const std::string problem = extension.empty() ? "the name has no extension"
                                                : fmt::format("cannot write {} files", extension);
  refuse(request, fmt::format("{}; use {}", problem, alternatives(known)));
}

std::unique_ptr<Recorder> recorder_for(const OutputRequest& request, const Take& take,
                                       PendingFile& file) {
  const Format format = format_of(request);
  if (request.table) return record_table(take, file, *request.table);
  if (request.plot) return record_plot(take, file, format, *request.plot);
  if (format == Format::kJson) return record_saved_run(take, file);
  if (format == Format::kCsv) return record_trace(take, file);
  if (format == Format::kGif || format == Format::kMp4) return record_film(take, file, format);
  return record_picture(take, file, format);
}

bool shows_the_scene(const OutputRequest& request) {
  return !request.plot && format_of(request) != Format::kCsv && format_of(request) != Format::kJson;
}

/// Whether it shows nothing but the bodies that `--body` asks for.
bool is_about_bodies(const OutputRequest& request) {
  if (!request.plot)
    return format_of(request) == Format::kCsv &&
           request.table.value_or(Table::kBodies) == Table::kBodies;
  return is_plot_of_bodies(*request.plot);
}

/// Where the file will be, once that is known to be a fit place.
fs::path checked_destination(const OutputRequest& request) try {
  fs::path target = destination_of(request.path);
  if (!fs::is_directory(target.parent_path())) {
    refuse(request, fmt::format("there is no folder {}", target.parent_path().string()));
  }
  if (fs::exists(target) && !fs::is_regular_file(target)) {
    refuse(request, "this exists, and is not a plain file");
  }
  return target;
} catch (const fs::filesystem_error& error) {
  refuse(request, error.code().message());
}

}  // namespace

Format format_of(const OutputRequest& request) {
  if (request.table) return format_among(request, 1);
  return format_among(request, request.plot ? kPlotFormats : kExtensions.size());
}

void check_sweep_outputs(const OutputOptions& options) {
  for (const OutputRequest& request : options.files) {
    if (request.plot || request.table)
      refuse(request, "a sweep writes only its own table and plot, with --out");
    if (format_among(request, kPlotFormats) != Format::kCsv && options.width > kWidestPlot)
      refuse(request, fmt::format("a plot may be at most {} pixels wide", kWidestPlot));
  }
}

void check_output_paths(std::span<const OutputRequest> files,
                        const std::optional<std::string>& scene_path) {
  std::set<std::string> taken;
  for (const OutputRequest& request : files) {
    const fs::path target = checked_destination(request);
    std::error_code then_it_is_not;
    if (scene_path && fs::equivalent(target, *scene_path, then_it_is_not)) {
      refuse(request, "this would overwrite the scene");
    }
    if (fs::equivalent(target, "/dev/stdout", then_it_is_not)) {
      refuse(request, "standard output goes to this file too");
    }
    format_of(request);

    // Memory sticks and Macs take A.csv and a.csv for one file.
    std::string folded = target;
    std::ranges::transform(folded, folded.begin(), to_lower);
    if (!taken.insert(folded).second) refuse(request, "this file is named twice");
  }
}

struct Outputs::Parts {
  Take take;
  WantedBodies wanted;
  bool started = false;
  std::list<PendingFile> files{};
  std::vector<std::unique_ptr<Recorder>> recorders{};
};

Outputs::Outputs(const OutputOptions& options, const Scene& scene, std::uint64_t steps)
    : parts_(new Parts{
          .take = Take{.options = options,
                       .scene = scene,
                       .steps = steps,
                       .illustrator = draw::Illustrator(options.look.look_of(
                           scene, std::ranges::any_of(options.files, shows_the_scene) ? steps : 0)),
                       .joints = wanted_joints(options.joints, scene.world)},
          .wanted = {options.bodies, scene.world, steps}}) {
  for (const OutputRequest& request : options.files) {
    PendingFile& file = parts_->files.emplace_back(request.path);
    try {
      parts_->recorders.push_back(recorder_for(request, parts_->take, file));
    } catch (const Error& error) {
      refuse(request, error.reason());
    }
  }
}

Outputs::~Outputs() = default;

void Outputs::record(bool ends_run) {
  Take& take = parts_->take;
  take.ends_run = ends_run;
  if (std::exchange(parts_->started, true)) ++take.done;
  take.chosen = parts_->wanted.find_in(take.world);
  if (parts_->recorders.empty()) return;
  if (take.options.bodies.empty()) {
    take.illustrator.observe(take.world);
  } else {
    take.illustrator.observe(take.world, take.chosen);
  }
  for (const auto& recorder : parts_->recorders) recorder->record();
}

Harvest Outputs::finish() {
  const OutputOptions& options = parts_->take.options;
  Harvest harvest{.missed_bodies = parts_->wanted.missed()};
  const bool missed_all =
      !options.bodies.empty() && harvest.missed_bodies.size() == options.bodies.size();
  std::vector<PendingFile*> whole;
  for (std::size_t index = 0; PendingFile & file : parts_->files) {
    const bool is_empty = missed_all && is_about_bodies(options.files[index]);
    if (!is_empty) {
      parts_->recorders[index]->finish();
      whole.push_back(&file);
    }
    (is_empty ? harvest.left_out : harvest.written).push_back(file.name());
    ++index;
  }
  for (PendingFile* file : whole) file->close();
  const auto held = hold_signals();
  for (PendingFile* file : whole) file->commit();
  return harvest;
}

}  // namespace carom::app
