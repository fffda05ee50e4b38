// Scenes, saved runs and summaries. All are text: opening files is left to the caller.
#pragma once

#include <carom/error.hpp>
#include <carom/lessons.hpp>
#include <carom/limits.hpp>
#include <carom/values.hpp>
#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// What a picture shows besides the world itself.
struct Overlays {
  bool title = true;
  bool time = false;
  bool impacts = false;   ///< Their count.
  bool names = false;     ///< Of bodies.
  bool velocity = false;  ///< As arrows.
  bool speed = false;     ///< As the colours of discs.
  bool tension = false;   ///< As the colours of links.
  bool forces = false;    ///< The free-body diagrams of named bodies.
  bool axes = false;
  bool grid = false;
  bool ruler = false;
  bool stopwatch = false;

  friend constexpr bool operator==(const Overlays&, const Overlays&) = default;
};

/// The paths that a picture draws behind bodies.
struct Trails {
  double seconds = 0;
  std::vector<BodyId> bodies{};  ///< If empty, the choice is left to whoever draws.
};

/// Which way y grows in pictures. The physics is the same either way.
enum class YAxis : std::uint8_t { kDown, kUp };

enum class Theme : std::uint8_t { kDark, kLight };

/// A world, and how its author wants it shown.
struct Scene {
  World world{};
  std::string title{};
  std::optional<Color> background{};
  std::optional<Box> view{};  ///< What to draw; the world's area if unset.
  Overlays overlays{};
  Trails trails{};
  YAxis y = YAxis::kDown;
  Theme theme = Theme::kDark;
  double strobe = 0;  ///< The time between the images that bodies leave behind; none if 0.
  Units units{};
  std::vector<Parameter> parameters{};  ///< With the values that the world was built from.
  std::optional<double> duration{};     ///< Of a run, in the scene's time.
  std::string until{};                  ///< A condition that ends a run sooner.
  double speed = 1;                     ///< The scene's time that is played in one second.
  std::vector<PlotDef> plots{};
  std::vector<MeasurementDef> measurements{};
  std::string question{};
  std::string answer{};
  /// What the text says that its author may not have meant, each with its place.
  std::vector<std::string> warnings{};
};

struct SceneOptions {
  std::string source = "scene";         ///< What errors call the text, such as its file's name.
  std::optional<std::uint64_t> seed{};  ///< In place of the scene's own.
  /// Changes to the text, made in order, each as KEY=VALUE: "restitution=0.5", "bodies[0].mass=2",
  /// "bodies.bob.position.x=3" or "scatter[*].color=red". The value null removes a key or an item.
  std::vector<std::string> overrides{};
};

/// Builds the scene that `text` describes, in JSON5 as UTF-8 or UTF-16, or throws `SceneError`.
/// The text of a saved run gives the world as it was, with the same ids.
[[nodiscard]] Scene read_scene(std::string_view text, const SceneOptions& options = {});

/// All that there is to a world or a scene, as JSON for `read_scene`. The run then goes on bit for
/// bit as it would have. Throws `Error` if the text would be too long to be read.
[[nodiscard]] std::string save_run(const World& world);
[[nodiscard]] std::string save_run(const Scene& scene);

/// The state and measurements of a world, as JSON. Its numbers read back exactly, and equal worlds
/// give equal text on every platform.
[[nodiscard]] std::string summary_json(const World& world);

/// A mistake in a scene. `field()` is the way to the value at fault, or empty for bad syntax.
/// `what()` reads "scene.json:4:38: bodies[0].radius: must be above 0, got -1".
class SceneError : public Error {
 public:
  SceneError(std::string_view source, std::size_t line, std::size_t column, std::string_view field,
             std::string_view reason);

  /// Both count from 1. A column is one Unicode code point. Both are 0 for a mistake in an
  /// override, which then stands in place of the source.
  [[nodiscard]] std::size_t line() const;
  [[nodiscard]] std::size_t column() const;

 private:
  std::size_t line_;
  std::size_t column_;
};

}  // namespace carom
