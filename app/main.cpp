// The command line: its grammar, its help and its exit statuses.
#include "base/numbers.hpp"
#include "interrupt.hpp"
#include "run.hpp"
#include "scene/unicode.hpp"
#include "usage_error.hpp"

#include <carom/scene.hpp>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>
#include <iostream>
#include <limits>
#include <new>
#include <string>

namespace carom::app {
namespace {

constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitMistake = 2;

constexpr const char* kFooter = R"(Examples:
  Draw the table after 10 seconds:
    carom run scenes/billiards.json5 --out billiards.png
  Trace every step for a spreadsheet:
    carom run scenes/free-fall.json5 --seconds 2 --out fall.csv
  Print the energy ledger and every body, from another random start:
    carom run scenes/gas.json5 --seed 7 --json

Exit status: 0 on success, 2 for a bad scene or flag, 1 for any other failure.)";

/// Adds a flag that takes a number from 0 to `most`. CLI11's own conversion would take "nan", read
/// "010" as octal and wrap "-1" around.
template <typename Number, typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number most,
                        const std::string& wanted) {
  return command.add_option_function<std::string>(flag, [=, &target](const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    if (result.ec != std::errc{} || result.ptr != end || !(number >= 0 && number <= most)) {
      throw UsageError(fmt::format("{}: must be {}, got {}", flag, wanted, quote(text)));
    }
    target = number;
  });
}

void add_run_command(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Simulate a scene, and report how it ends");
  command.add_option("SCENE", options.scene, "A scene file, in JSON5")
      ->option_text(" ")
      ->required();
  add_number(command, "--seconds", options.seconds, std::numeric_limits<double>::max(),
             "a number, 0 or more")
      ->type_name("T")
      ->description("Time to simulate (default: 10)");
  add_number(command, "--seed", options.seed, kMaxWholeNumber,
             fmt::format("a whole number from 0 to {}", kMaxWholeNumber))
      ->type_name("N")
      ->description("Seed for every random draw, in place of the scene's");
  add_number(command, "--threads", options.threads, std::numeric_limits<int>::max(),
             "a whole number, 0 or more")
      ->type_name("N")
      ->description("Most threads to use (default: 0, one for each core)");
  command.add_flag("--json", options.json, "Print the full summary as JSON, and nothing else");
  command
      .add_option("--out", options.outputs,
                  "A .csv of every step or a .png of the last; may repeat")
      ->option_text("FILE")
      ->allow_extra_args(false);
  command.callback([&options] { run(options); });
}

int dispatch(int argc, char** argv) {
  CLI::App app("Carom: exact, fast 2D physics with nothing to tune.", "carom");
  app.set_version_flag("--version", "carom " CAROM_VERSION);
  app.footer(kFooter);
  RunOptions run_options;
  add_run_command(app, run_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    const char* command = app.got_subcommand("run") ? "carom run" : "carom";
    throw UsageError(fmt::format("{}\nTry '{} --help'.", error.what(), command));
  }
  if (!app.get_subcommands().empty()) return kExitSuccess;
  std::cerr << app.help();
  return kExitMistake;
}

}  // namespace
}  // namespace carom::app

int main(int argc, char** argv) {
  using namespace carom::app;
  try {
    return dispatch(argc, argv);
  } catch (const carom::SceneError& error) {
    std::cerr << error.what() << '\n';  // With no prefix, editors can jump to the place.
    return kExitMistake;
  } catch (const UsageError& error) {
    std::cerr << "carom: " << error.what() << '\n';
    return kExitMistake;
  } catch (const Interrupted& interrupted) {
    std::cerr << "carom: interrupted; no file was written\n";
    interrupted.end_process();
  } catch (const std::bad_alloc&) {
    std::cerr << "carom: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "carom: " << error.what() << '\n';
  }
  return kExitFailure;
}
