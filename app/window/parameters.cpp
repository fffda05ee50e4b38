#include "window/parameters.hpp"

#include "base/numbers.hpp"

#include <algorithm>
#include <utility>

namespace carom::app {

Scene Parameters::read(SceneSource source, const std::string& text, const Settings& settings) {
  for (const auto& [name, value] : settings) {
    source.overrides.push_back("parameters." + name + '=' + to_text(value));
  }
  return source.load(text);
}

Scene Parameters::load(const SceneSource& source, std::string text) {
  Scene scene = source.load(text);
  std::vector<Parameter> own = scene.parameters;
  Settings kept;
  for (const Parameter& now : own) {
    const auto before = std::ranges::find(own_, now.name, &Parameter::name);
    if (!now.min || !now.max || !settings_.contains(now.name) || before->value != now.value)
      continue;
    kept[now.name] = std::clamp(settings_.at(now.name), *now.min, *now.max);
  }

  const auto slider = std::ranges::find_if(own, has_slider);
  bool can_change = slider != own.end();
  if (!kept.empty()) {
    scene = read(source, text, kept);
  } else if (can_change) {
    try {
      read(source, text, {{slider->name, slider->value}});
    } catch (const SceneError&) {
      can_change = false;
    }
  }
  text_ = can_change ? std::move(text) : "";
  own_ = std::move(own);
  settings_ = std::move(kept);
  return scene;
}

Scene Parameters::set(const SceneSource& source, const std::string& name, double value) {
  Settings settings = settings_;
  settings[name] = value;
  Scene scene = read(source, text_, settings);
  settings_ = std::move(settings);
  return scene;
}

Scene Parameters::restore(const SceneSource& source) {
  Scene scene = source.load(text_);
  settings_.clear();
  return scene;
}

}  // namespace carom::app
