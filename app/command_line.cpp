#include "command_line.hpp"

#include "base/numbers.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "draw/viewport.hpp"
#include "files.hpp"
#include "run.hpp"
#include "scene/overlays.hpp"
#include "sweep.hpp"
#include "typed_numbers.hpp"
#include "usage_error.hpp"
#include "view.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>
#include <limits>
#include <sstream>
#include <string>

namespace carom::app {
namespace {

constexpr double kAnyNumber = std::numeric_limits<double>::max();

constexpr const char* kFooter = R"(Start with:
    carom view                 a gallery of scenes to play with
    carom new my-scene         a scene of your own, to edit

Exit status: 0 on success, 2 for a bad scene or flag, 1 for any other failure.)";

constexpr const char* kRunFooter = R"(Examples:
  Draw the table after 10 seconds, with a second of each disc's path:
    carom run billiards --trails 1 --out billiards.png
  Trace one ball for a spreadsheet, and plot its height and the energy:
    carom run free-fall --body rubber --out fall.csv --plot y y.svg --plot energy energy.svg
  Stop as a ball first bounces, and measure its speed:
    carom run free-fall --until 'rubber.vy < 0' --measure rubber.speed
  Sweep a parameter or a key, for one table and one plot:
    carom run billiards --sweep restitution=0.5:1:0.1 --measure kinetic --out e.csv --out e.svg
  Save a run, and go on from there:
    carom run cloth --seconds 1 --out saved.json && carom run saved.json --seconds 1
  Print the energy ledger and every body, from another random start:
    carom run movers --seed 7 --json)";

/// Adds a flag that takes a number from `least` to `most`. CLI11's own conversion would take "nan",
/// read "010" as octal and wrap "-1" around.
template <typename Number, typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number least,
                        Number most) {
  return command.add_option_function<std::string>(flag, [=, &target](const std::string& text) {
    target = flag_number(flag, text, least, most);
  });
}

/// Adds a flag that may repeat. `take` gets its `count` words each time, in the order typed.
CLI::Option* add_repeating(CLI::App& command, const std::string& flag, int count,
                           const std::function<void(const CLI::results_t&)>& take) {
  const auto on_parse = [take](const CLI::results_t& words) {
    take(words);
    return true;
  };
  return command.add_option(flag, on_parse)->type_size(count)->trigger_on_parse();
}

void add_overlay_flag(CLI::App& command, const std::string& flag, LookOptions& look, bool shown,
                      const std::string& description) {
  const auto take = [flag, shown, &look](const CLI::results_t& words) {
    for (const std::string& word : CLI::detail::split(words[0], ',')) {
      std::vector<std::string_view> known;
      const std::size_t before = look.overlays.size();
      for (const OverlayName& overlay : kOverlayNames) {
        if (same_word(word, overlay.name)) look.overlays.emplace_back(overlay.shown, shown);
        known.push_back(overlay.name);
      }
      if (look.overlays.size() > before) continue;
      throw UsageError(
          fmt::format("{}: there is no overlay {}; {}", flag, quote(word),
                      word == "trails" ? "use --trails SECONDS" : advise(word, known)));
    }
  };
  add_repeating(command, flag, 1, take)->option_text("LIST")->description(description);
}

void add_theme_flag(CLI::App& command, LookOptions& look) {
  const auto take = [&look](const std::string& word) {
    if (!same_word(word, "light") && !same_word(word, "dark")) {
      throw UsageError(fmt::format(R"(--theme: must be "light" or "dark", got {})", quote(word)));
    }
    look.theme = same_word(word, "light") ? Theme::kLight : Theme::kDark;
  };
  command.add_option_function<std::string>("--theme", take)
      ->option_text("NAME")
      ->description("light, for print and projectors, or dark (default: the scene's)");
}

CLI::Option* add_scene_flags(CLI::App& command, SceneSource& scene, LookOptions& look) {
  add_repeating(command, "--set", 1,
                [&](const auto& words) { scene.overrides.push_back(words[0]); })
      ->option_text("KEY=VALUE")
      ->description("Override a key of the scene, as in bodies[0].mass=2; may repeat");
  add_number<std::int64_t>(command, "--seed", scene.seed, 0, kMaxWholeNumber)
      ->option_text("N")
      ->description("Seed for every random draw, in place of the scene's");
  add_number(command, "--threads", scene.threads, 0, std::numeric_limits<int>::max())
      ->option_text("N")
      ->description("Most threads to use (default: 0, one for each core)");
  add_overlay_flag(command, "--overlay", look, true,
                   "Show any of title,time,impacts,names,velocity,speed,tension,\n"
                   "forces,axes,grid,ruler,stopwatch");
  add_overlay_flag(command, "--no-overlay", look, false, "Hide any of those");
  add_number(command, "--trails", look.trails, 0.0, kAnyNumber)
      ->option_text("T")
      ->description("Draw the last T seconds of each body's path");
  add_number(command, "--strobe", look.strobe, 0.0, kAnyNumber)
      ->option_text("T")
      ->description("Leave an image of each body at every multiple of T");
  add_theme_flag(command, look);
  add_number(command, "--speed", look.speed, 1e-30, 1e30)
      ->option_text("X")
      ->description("Play at X times true speed (default: the scene's speed)");
  return command
      .add_option("SCENE", scene.name, "A scene file, a saved run, or a name from 'carom list'")
      ->option_text(" ");
}

void add_view_command(CLI::App& app, ViewOptions& options) {
  CLI::App& command = *app.add_subcommand("view", "Play with a scene in a window");
  add_scene_flags(command, options.scene, options.look);
  command.add_flag("--paused", options.paused, "Wait at the start");
  add_number(command, "--memory", options.memory, 0.0, 1e6)
      ->option_text("MB")
      ->description("Most memory to keep for rewinding (default: 256)");
  add_number(command, "--ui-scale", options.ui_scale, 0.5, 4.0)
      ->option_text("X")
      ->description("Size of text and controls, as for a projector (default: by the screen)");
  command.footer("With no scene, it opens a gallery. Saving a scene's file reloads it.");
  command.callback([&options] { view(options); });
}

void add_experiment_flags(CLI::App& command, RunOptions& options) {
  const auto add_text = [&](const char* flag, std::optional<std::string>& target) {
    return command.add_option_function<std::string>(
        flag, [&target](const std::string& text) { target = text; });
  };
  ExperimentOptions& experiment = options.experiment;
  add_text("--seconds", experiment.seconds)
      ->option_text("T")
      ->description("Time to simulate (default: the scene's duration, or 10)");
  add_text("--until", experiment.until)
      ->option_text("CONDITION")
      ->description("Stop at the moment that this turns true, as in 'ball.y <= 0'");
  add_repeating(command, "--measure", 1,
                [&](const auto& words) { experiment.measures.push_back(words[0]); })
      ->option_text("FORMULA")
      ->description("Report this at the end, as in ball.x or range=ball.x; may repeat");
  add_text("--sweep", options.sweep)
      ->option_text("NAME=VALUES")
      ->description(
          "Measure a run for each of FROM:TO:STEP or A,B,C; --out then writes\n"
          "their table as a .csv, or their plot as a .svg, .png or .pdf");
}

void add_run_command(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Simulate a scene to pictures, plots and tables");
  OutputOptions& outputs = options.outputs;
  add_experiment_flags(command, options);
  command.add_flag("--json", options.json, "Print the full summary as JSON, and nothing else");
  add_repeating(command, "--out", 1,
                [&](const auto& words) { outputs.files.push_back({words[0]}); })
      ->option_text("FILE")
      ->description(
          "A .png, .svg or .pdf of the end, a .gif or .mp4, a .csv, or a\n"
          ".json to go on from later; may repeat");
  add_repeating(command, "--plot", 2,
                [&](const auto& words) { outputs.files.push_back({words.at(1), words[0]}); })
      ->option_text("KIND FILE")
      ->description(
          "Plot energy, speeds, motion, x, y, vx, vy, angle, spin, joints,\n"
          "joint_angle, joint_offset, joint_force, joint_torque, the scene's own\n"
          "(scene), or formulas ('ball.y vs ball.x theory ball.x^2') to a .svg,\n"
          "a .png, a .pdf or a .csv; may repeat");
  const auto add_table = [&](const char* flag, Table table, const char* description) {
    add_repeating(command, flag, 1,
                  [&outputs, table](const auto& words) {
                    outputs.files.push_back({.path = words[0], .table = table});
                  })
        ->option_text("FILE")
        ->description(description);
  };
  add_table("--table", Table::kBodies,
            "Trace the bodies with their mass, momentum and energy in a .csv");
  add_table("--collisions", Table::kCollisions,
            "List every impact with both sides before and after it in a .csv");
  add_table("--events", Table::kEvents,
            "List every impact, touch, release, enter, exit and break in a .csv");
  add_repeating(command, "--body", 1,
                [&](const auto& words) { outputs.bodies.push_back(words[0]); })
      ->option_text("NAME")
      ->description("Trace, plot and trail only this body, by name or number; may repeat");
  add_repeating(command, "--joint", 1,
                [&](const auto& words) { outputs.joints.push_back(words[0]); })
      ->option_text("NAME")
      ->description("Plot only this joint, by name or number; may repeat");
  add_number<std::uint64_t>(command, "--every", outputs.every, 1, UINT64_MAX)
      ->option_text("N")
      ->description("Write only every Nth step to a trace or a plot's .csv");
  add_number(command, "--width", outputs.width, 16, draw::kWidestPicture)
      ->option_text("PIXELS")
      ->description("Of pictures, films and plots");
  add_number(command, "--fps", outputs.fps, 0.1, 1000.0)
      ->option_text("N")
      ->description("Frames a second (default: 25 for a .gif, 60 for an .mp4)");
  add_scene_flags(command, options.scene, outputs.look)->required();
  command.footer(kRunFooter);
  command.callback([&options] { (options.sweep ? sweep : run)(options); });
}

struct NewOptions {
  std::string name;
  std::optional<std::string> from;
};

void add_new_command(CLI::App& app, NewOptions& options) {
  CLI::App& command = *app.add_subcommand("new", "Write a commented scene to start from");
  command.add_option("NAME", options.name, "The file to write; .json5 is added")
      ->option_text(" ")
      ->required();
  command
      .add_option_function<std::string>("--from", [&](const auto& name) { options.from = name; })
      ->option_text("SCENE")
      ->description("Copy this built-in scene");
  command.callback([&options] { new_scene(options.name, options.from); });
}

/// "; did you mean ...?" about the first flag or command that `command` did not know, if it is
/// close to one.
std::string guess_at_slip(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  for (const CLI::App* inner : command.get_subcommands({})) names.push_back(inner->get_name());
  const std::vector<std::string_view> known(names.begin(), names.end());
  for (const std::string& word : command.remaining()) {
    if (const auto nearest = nearest_word(word.substr(0, word.find('=')), known)) {
      return fmt::format("; did you mean {}?", quote(*nearest));
    }
  }
  return "";
}

}  // namespace

bool dispatch(int argc, char** argv) {
  CLI::App app("Carom: exact, fast 2D physics with nothing to tune.", "carom");
  app.set_version_flag("--version", "carom " CAROM_VERSION);
  app.require_subcommand(0, 1);  // So that a scene may be called "list".
  ViewOptions view_options;
  add_view_command(app, view_options);
  RunOptions run_options;
  add_run_command(app, run_options);
  app.add_subcommand("list", "Name the built-in scenes")->callback(list_scenes);
  NewOptions new_options;
  add_new_command(app, new_options);
  app.footer(kFooter);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    print(text.str());
    return true;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    throw UsageError(fmt::format("{}{}\nTry 'carom {}--help'.", error.what(),
                                 guess_at_slip(chosen.empty() ? app : *chosen[0]),
                                 chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }
  if (!app.get_subcommands().empty()) return true;
  std::cerr << app.help();
  return false;
}

}  // namespace carom::app
