// The files that `--out` asks for.
#pragma once

#include <carom/scene.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace carom::app {

/// Throws `UsageError` unless each path is of a known kind, lies in a folder that exists, and is
/// neither the scene's file nor another of the paths.
void check_output_paths(std::span<const std::string> paths, const std::string& scene_path);

class Outputs {
 public:
  Outputs(std::span<const std::string> paths, const Scene& scene);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// To be called at the start, and after each step.
  void record(const Scene& scene);
  /// No file takes its place until all of them are whole.
  void finish(const Scene& scene);

 private:
  struct Output;
  std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace carom::app
