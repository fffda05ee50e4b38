// The window's loop, its layout and its keys.
#include "view.hpp"

#include "base/unicode.hpp"
#include "draw/typography.hpp"
#include "window/display.hpp"
#include "window/gallery.hpp"
#include "window/panels.hpp"
#include "window/theme.hpp"

#include <cmath>

namespace carom::app {
namespace {

// In points.
constexpr double kBarHeight = 38;
constexpr double kSidebarWidth = 284;
constexpr double kPlotsHeight = 222;

/// Fills a part of the window, if there is room for it.
void in_panel(const char* name, Vec2 low, Vec2 high, bool scrolls, const auto& fill) {
  if (high.x - low.x < 1 || high.y - low.y < 1) return;
  ImGui::SetNextWindowPos(im(low));
  ImGui::SetNextWindowSize(im(high - low));
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                           ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground;
  if (!scrolls) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (ImGui::Begin(name, nullptr, flags)) {
    // A picture reaches the edges, where ImGui would clip at half the padding.
    if (!scrolls) ImGui::PushClipRect(im(low), im(high), false);
    fill();
    if (!scrolls) ImGui::PopClipRect();
  }
  ImGui::End();
}

/// What ImGui's own text may show of a scene.
std::string letters_of(const Scene& scene) {
  const Units& units = scene.units;
  std::string letters = units.length + units.mass + units.time + units.energy;
  for (const Parameter& parameter : scene.parameters) letters += parameter.name + parameter.unit;
  for (const MeasurementDef& measurement : scene.measurements) letters += measurement.unit;
  return letters;
}

std::string beyond_ascii(std::string text) {
  std::erase_if(text, [](unsigned char byte) { return byte < 0x80; });
  return text;
}

class Viewer {
 public:
  Viewer(const ViewOptions& options, std::optional<Player> player)
      : options_(options),
        player_(std::move(player)),
        display_(options.ui_scale, options.scene.name) {}

  void run() {
    while (!quit_) {
      ask_for_style();
      const Input input = display_.begin_frame(player_ ? !player_->paused() : gallery_.is_moving());
      quit_ = input.quit;
      if (!input.dropped_file.empty()) open(input.dropped_file);
      // Time passes before the keys act, or a wait while paused would count once play began.
      if (player_) player_->advance(input.seconds);
      if (!fields_.has_keyboard() && !plots_.has_keyboard()) {
        for (const SDL_Keysym& key : input.keys) press(key);
      }
      if (player_) {
        show_player(*player_);
      } else {
        show_gallery(input.seconds);
      }
      display_.set_title(title());
      display_.end_frame();
    }
  }

 private:
  [[nodiscard]] std::string title() const {
    if (!player_) return "Carom";
    std::string text = printable(draw::elided(player_->title(), 60));
    if (player_->paused())
      text += " (paused at " + player_->time_text(player_->world().time()) + ')';
    if (!player_->mistake().empty()) text += " (mistake in the file)";
    return text + " - Carom";
  }

  /// A theme that the user has chosen holds for the gallery and for later scenes.
  void ask_for_style() {
    std::string letters = plots_.formulas();
    if (player_) {
      options_.look.theme = player_->options().look.theme;
      letters += letters_of(player_->scene());
    }
    display_.canvas().ask_for_style(
        player_ ? player_->look().theme : options_.look.theme.value_or(Theme::kDark),
        beyond_ascii(letters));
  }

  /// Overrides that were given with a scene are for that scene alone.
  void open(const std::string& name) {
    ViewOptions options = options_;
    if (!options.scene.name.empty()) options.scene = {.threads = options.scene.threads};
    options.scene.name = name;
    stage_ = {};
    plots_ = {};
    question_ = {};
    try {
      player_.emplace(options);
      refusal_.clear();
    } catch (const std::exception& error) {
      refusal_ = error.what();
    }
  }

  void show_gallery(double seconds) {
    Canvas& canvas = display_.canvas();
    in_panel("gallery", {}, vec(ImGui::GetIO().DisplaySize), true, [&] {
      if (!refusal_.empty())
        canvas.text(refusal_, canvas.colors().warning, ImGui::GetContentRegionAvail().x);
      if (const auto name = gallery_.show(canvas, seconds, options_.look.theme)) open(*name);
    });
  }

  void show_player(Player& player) {
    Canvas& canvas = display_.canvas();
    const Vec2 size = vec(ImGui::GetIO().DisplaySize);
    const double bar = canvas.points(kBarHeight);
    const double right = size.x - canvas.points(kSidebarWidth);
    const double plots = std::min<double>(canvas.points(kPlotsHeight), std::round(size.y / 3));
    const double foot = size.y - (preferences_.plots ? plots : 0);

    bool leave = false;
    in_panel("header", {}, {right, bar}, false, [&] { leave = show_header(canvas, player); });
    in_panel("sidebar", {right, 0}, size, true,
             [&] { show_sidebar(canvas, player, preferences_, fields_); });
    in_panel("transport", {0, foot - bar}, {right, foot}, false,
             [&] { show_transport(canvas, player); });
    double top = bar;
    if (!player.scene().question.empty() || !player.scene().answer.empty()) {
      top += std::min(question_.height(), std::round((foot - bar) / 3));
      in_panel("question", {0, bar}, {right, top}, true,
               [&] { question_.show(canvas, player.scene()); });
    }
    in_panel("stage", {0, top}, {right, foot - bar}, false,
             [&] { stage_.show(canvas, player, preferences_.tool); });
    in_panel("plots", {0, foot}, {right, size.y}, false, [&] { plots_.show(canvas, player); });
    if (leave) player_.reset();
  }

  /// Returns whether the gallery was asked for.
  static bool show_header(Canvas& canvas, Player& player) {
    const bool leave = ImGui::Button("← Gallery");
    ImGui::SameLine(0, canvas.points(4));
    if (ImGui::Button("Save run")) player.save();
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("Ctrl+S. Writes a new file to go on from later.");
    if (player.has_changes()) {
      ImGui::SameLine(0, canvas.points(4));
      if (ImGui::Button("Discard changes")) player.discard_changes();
      if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("Shift+R. Restarts with the scene's own bodies, links and joints.");
      }
    }
    ImGui::SameLine(0, canvas.points(14));
    const float room = ImGui::GetContentRegionAvail().x;
    canvas.text(draw::elided(player.title(), 0.6 * room / canvas.points(16)), canvas.colors().text,
                room, 16, true);
    ImGui::SameLine(0, canvas.points(14));
    const World& world = player.world();
    ImGui::TextDisabled("%zu %s", world.body_count(), world.body_count() == 1 ? "body" : "bodies");
    if (player.has_ended()) {
      ImGui::SameLine(0, canvas.points(14));
      ImGui::TextColored(ImColor(im(canvas.colors().accent)), "Finished: R runs it again");
    } else if (!player.paused() && player.pace() < 0.9) {
      ImGui::SameLine(0, canvas.points(14));
      ImGui::TextColored(ImColor(im(canvas.colors().warning)),
                         "Too much to keep up with: at %.0f%% speed", 100 * player.pace());
    }
    return leave;
  }

  void press(const SDL_Keysym& key) {
    if (key.sym == SDLK_q) quit_ = true;
    if (key.sym == SDLK_F11) display_.toggle_full_screen();
    if (key.sym == SDLK_ESCAPE) player_.reset();
    if (player_ && key.sym == SDLK_s && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) player_->save();
    if (!player_ || (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_3) {
      preferences_.tool = static_cast<Tool>(key.scancode - SDL_SCANCODE_1);
    }
    press_in_scene(*player_, key);
  }

  void press_in_scene(Player& player, const SDL_Keysym& key) {
    const bool shifted = (key.mod & KMOD_SHIFT) != 0;
    const std::int64_t steps =
        shifted ? std::llround(
                      std::clamp(player.world().settings().rate * player.look().speed, 1.0, 1e4))
                : 1;
    for (const OverlaySwitch& each : kOverlaySwitches) {
      if (key.sym == each.key) player.toggle(each.shown);
    }
    // clang-format off
    switch (key.sym) {
      case SDLK_SPACE: player.set_paused(!player.paused()); break;
      case SDLK_LEFT:  player.step_by(-steps); break;
      case SDLK_RIGHT: player.step_by(steps); break;
      case SDLK_HOME:  player.seek(0); break;
      case SDLK_END:   player.seek(player.timeline().last_step()); break;
      case SDLK_DOWN:  player.set_speed(player.speed() / 2); break;
      case SDLK_UP:    player.set_speed(player.speed() * 2); break;
      case SDLK_r:     shifted ? player.discard_changes() : player.restart(); break;
      case SDLK_f:     player.camera() = {}; break;
      case SDLK_a:     stage_.ask_for_disc(); break;
      case SDLK_k:     shifted ? player.reset_stopwatch() : player.start_or_stop_stopwatch(); break;
      case SDLK_o:     player.toggle_strobe(); break;
      case SDLK_b:     player.toggle_theme(); break;
      case SDLK_t:     player.toggle_trails(); break;
      case SDLK_p:     preferences_.plots = !preferences_.plots; break;
      case SDLK_BACKSPACE:
      case SDLK_DELETE: remove_selected(player); break;
      default: break;
    }
    // clang-format on
  }

  static void remove_selected(Player& player) {
    if (const BodyId body = player.selected()) remove_body(player.timeline(), body);
    if (const JointId joint = player.selected_joint()) cut_joint(player.timeline(), joint);
  }

  ViewOptions options_;
  std::optional<Player> player_;
  Display display_;
  Gallery gallery_;  // Its textures go before the display does.
  Stage stage_;
  LivePlots plots_;
  QuestionPanel question_;
  Preferences preferences_;
  NumberFields fields_;
  std::string refusal_;  // Why the last scene did not open.
  bool quit_ = false;
};

}  // namespace

void view(const ViewOptions& options) {
  // A bad scene is reported on the terminal, before any window opens.
  std::optional<Player> player;
  if (!options.scene.name.empty()) player.emplace(options);
  Viewer(options, std::move(player)).run();
}

}  // namespace carom::app
