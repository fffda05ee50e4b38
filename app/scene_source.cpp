#include "scene_source.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "files.hpp"
#include "usage_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace carom::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExtension = ".json5";

bool could_be_built_in(std::string_view name) {
  return name.find_first_of("./") == std::string_view::npos;
}

/// A folder of the same name does not hide a built-in scene.
bool is_file(const std::string& path) {
  std::error_code then_it_is_not;
  const fs::file_status status = fs::status(path, then_it_is_not);
  return fs::exists(status) && !fs::is_directory(status);
}

/// As many sentences as fit, or failing one, as many words.
std::string opening(const std::string& text, std::size_t most) {
  if (text.size() <= most) return text;
  if (const std::size_t end = text.rfind(". ", most - 1); end != std::string::npos) {
    return text.substr(0, end + 1);
  }
  return text.substr(0, text.rfind(' ', most - 4)) + " ...";
}

}  // namespace

std::optional<std::string> SceneSource::file() const {
  if (is_file(name)) return name;
  if (is_file(name + kExtension)) return name + kExtension;
  if (!could_be_built_in(name)) return name;  // Reading it will tell what is wrong.
  built_in_scene(name);
  return std::nullopt;
}

std::string SceneSource::text() const {
  const std::optional<std::string> path = file();
  return path ? read_scene_file(*path) : std::string(built_in_scene(name).text);
}

Scene SceneSource::load() const { return load(text()); }

Scene SceneSource::load(std::string_view text) const {
  const bool lacks_extension = !is_file(name) && is_file(name + kExtension);
  Scene scene = read_scene(
      text,
      {.source = lacks_extension ? name + kExtension : name, .seed = seed, .overrides = overrides});
  scene.world.set_threads(threads);
  return scene;
}

const BuiltInScene& built_in_scene(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltInScene& scene : built_in_scenes()) {
    if (same_word(name, scene.name)) return scene;
    names.push_back(scene.name);
  }
  const auto nearest = nearest_word(name, names);
  throw UsageError(
      fmt::format("there is no scene {}; {}", quote(name),
                  nearest ? fmt::format("did you mean {}?", quote(*nearest)) : "see 'carom list'"));
}

std::string description_of(const BuiltInScene& scene) {
  std::string description;
  for (std::string_view rest = scene.text; rest.starts_with("// ");) {
    const std::size_t end = rest.find('\n');
    description.append(description.empty() ? "" : " ").append(rest.substr(3, end - 3));
    rest.remove_prefix(std::min(end, rest.size() - 1) + 1);
  }
  return description;
}

void list_scenes() {
  constexpr std::size_t kColumns = 100;
  std::size_t longest = 0;
  for (const BuiltInScene& scene : built_in_scenes())
    longest = std::max(longest, scene.name.size());
  for (const BuiltInScene& scene : built_in_scenes()) {
    print(fmt::format("{:<{}}  {}\n", scene.name, longest,
                      opening(description_of(scene), kColumns - longest - 2)));
  }
}

void new_scene(const std::string& name, const std::optional<std::string>& from) {
  const std::string_view text = from ? built_in_scene(*from).text : starter_scene();
  if (!fs::path(name).has_filename()) throw UsageError(quote(name) + " is not a name for a file");
  const std::string extension = fs::path(name).extension().string();
  const bool has_extension = same_word(extension, kExtension) || same_word(extension, ".json");
  const std::string path = has_extension ? name : name + kExtension;
  if (fs::exists(fs::symlink_status(path))) {
    throw UsageError(fmt::format("{} exists already; choose another name", printable(path)));
  }
  write_file(path, text);
  print(fmt::format("Wrote {0}. Edit it while you watch, with: carom view {0}\n", printable(path)));
}

}  // namespace carom::app
