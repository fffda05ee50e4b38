// The files that `--out`, `--plot` and the flags for tables ask for.
#pragma once

#include "look_options.hpp"

#include <carom/scene.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom::app {

/// Those that have flags of their own.
enum class Table : std::uint8_t { kEvents, kBodies, kCollisions };

struct OutputRequest {
  std::string path{};
  std::optional<std::string> plot{};  ///< Its kind, if it is one.
  std::optional<Table> table{};
};

struct OutputOptions {
  std::vector<OutputRequest> files{};
  LookOptions look{};
  std::optional<int> width{};  ///< In pixels.
  std::optional<double> fps{};
  std::vector<std::string> bodies{};  ///< Names or numbers; all bodies if empty.
  std::vector<std::string> joints{};  ///< Likewise.
  std::uint64_t every = 1;            ///< Tables have rows for each step that is a multiple of it.
};

/// Throws `UsageError` unless each path is of a known kind, lies in a folder that exists, and is
/// neither the scene's file nor another of the paths.
void check_output_paths(std::span<const OutputRequest> files,
                        const std::optional<std::string>& scene_path);

/// Throws `UsageError` unless each is a table or a plot from `--out`.
void check_sweep_outputs(const OutputOptions& options);

/// What came of a run's outputs.
struct Harvest {
  std::vector<std::string> written{};
  std::vector<std::string> missed_bodies{};  ///< Those of `--body` that never appeared.
  std::vector<std::string> left_out{};       ///< Paths that would have shown only those.
};

class Outputs {
 public:
  /// The scene is about to make so many `steps`. It and the options must outlive this object.
  Outputs(const OutputOptions& options, const Scene& scene, std::uint64_t steps);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// To be called at the start, and after each step. Tables show a moment that `ends_run` in any
  /// case.
  void record(bool ends_run = false);
  /// It may come early. No file takes its place until all of them are whole.
  Harvest finish();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace carom::app
