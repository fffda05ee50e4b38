// A scene's parameters, as its sliders have set them. Each change reads the scene's text anew.
#pragma once

#include "scene_source.hpp"

#include <carom/scene.hpp>

#include <map>
#include <string>
#include <vector>

namespace carom::app {

inline bool has_slider(const Parameter& parameter) { return parameter.min && parameter.max; }

/// If a scene cannot be read, these throw as `SceneSource::load` does, and change nothing.
class Parameters {
 public:
  /// A slider keeps its setting, within its new range, unless the text changes that value too.
  Scene load(const SceneSource& source, std::string text);
  Scene set(const SceneSource& source, const std::string& name, double value);
  Scene restore(const SceneSource& source);

  /// Those of a saved run cannot, since it is built already.
  [[nodiscard]] bool can_change() const { return !text_.empty(); }
  [[nodiscard]] bool are_changed() const { return !settings_.empty(); }

 private:
  using Settings = std::map<std::string, double>;

  static Scene read(SceneSource source, const std::string& text, const Settings& settings);

  std::string text_;  // The last that was good, if it has sliders.
  std::vector<Parameter> own_;
  Settings settings_;
};

}  // namespace carom::app
