#include "window/saving.hpp"

#include "files.hpp"

#include <fmt/core.h>

#include <cctype>
#include <filesystem>

namespace carom::app {
namespace {

namespace fs = std::filesystem;

/// So that a run which is saved again and again does not collect times in its name.
std::string without_time(const std::string& stem) {
  std::size_t dash = stem.rfind('-');
  // That of an exponent, as in 2e-12s.
  if (dash != std::string::npos && dash > 2 && stem[dash - 1] == 'e' &&
      std::isdigit(static_cast<unsigned char>(stem[dash - 2])) != 0) {
    dash = stem.rfind('-', dash - 1);
  }
  const std::size_t unit = stem.find_first_not_of("0123456789.e+-", dash + 1);
  const bool has_time = dash != std::string::npos && unit != std::string::npos && unit > dash + 1 &&
                        (stem.substr(unit) == "s" || stem.substr(unit, 2) == "s_");
  return has_time ? stem.substr(0, dash) : stem;
}

}  // namespace

std::string save_beside(const SceneSource& source, const Scene& scene) {
  const fs::path origin = source.name;
  const bool is_stream = origin.string().starts_with("/dev/");
  const fs::path folder = is_stream ? fs::current_path() : fs::absolute(origin).parent_path();
  const std::string stem =
      fmt::format("{}-{:.6g}s", without_time(origin.stem()), scene.world.time());

  fs::path path = folder / (stem + ".json");
  for (int copy = 2; fs::exists(fs::symlink_status(path)); ++copy) {
    path = folder / fmt::format("{}_{}.json", stem, copy);
  }
  write_file(path, save_run(scene));
  return path.lexically_normal();
}

}  // namespace carom::app
