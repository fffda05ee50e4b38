#include "window/display.hpp"

#include "base/unicode.hpp"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <thread>
#include <utility>

namespace carom::app {
namespace {

constexpr Vec2 kUsualSize{1280, 840};  // In points.
constexpr int kIdleWaitMilliseconds = 100;
constexpr int kFramesToSettle = 4;  // ImGui takes a few to finish answering an event.

/// With no display, SDL quietly takes a driver that draws to nothing.
bool has_screen() {
  const char* name = SDL_GetCurrentVideoDriver();
  const std::string_view driver = name == nullptr ? "dummy" : name;
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

/// X11 counts a fine screen in its true pixels, where other systems scale for us.
double usual_ui_scale() {
  SDL_Rect screen{};
  SDL_GetDisplayBounds(0, &screen);
  return std::max(1.0, std::floor(std::min(screen.w, screen.h) / 540.0) / 2);
}

SDL_Window* open_window(double ui_scale) {
  SDL_Rect room{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(0, &room);
  const auto width = static_cast<int>(std::min(kUsualSize.x * ui_scale, 0.96 * room.w));
  const auto height = static_cast<int>(std::min(kUsualSize.y * ui_scale, 0.92 * room.h));
  SDL_Window* window =
      SDL_CreateWindow("Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window != nullptr) SDL_SetWindowMinimumSize(window, width * 2 / 3, height * 2 / 3);
  return window;
}

/// Those that editing a number needs.
void map_keys(ImGuiIO& io) {
  constexpr std::array<std::pair<ImGuiKey, SDL_Scancode>, 11> kKeys{{
      {ImGuiKey_Tab, SDL_SCANCODE_TAB},
      {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
      {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
      {ImGuiKey_Home, SDL_SCANCODE_HOME},
      {ImGuiKey_End, SDL_SCANCODE_END},
      {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
      {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
      {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
      {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER},
      {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
      {ImGuiKey_A, SDL_SCANCODE_A},
  }};
  for (const auto& [key, scancode] : kKeys) io.KeyMap[key] = scancode;
}

/// On a keyboard with no Latin letters, a key stands for the one that an American keyboard has
/// there.
SDL_Keysym in_latin(SDL_Keysym key) {
  const bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  if (is_letter && key.sym > 0x7F) key.sym = SDLK_a + (key.scancode - SDL_SCANCODE_A);
  return key;
}

bool is_switch(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
         event.type == SDL_KEYUP || (event.type == SDL_KEYDOWN && event.key.repeat == 0);
}

}  // namespace

Display::Libraries::Libraries(const std::string& scene) {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");  // For the way back from the editor.
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
#ifdef __linux__
  // Looking for Wayland where there is none prints an error of its own.
  if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
  }
#endif
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_screen()) {
    SDL_Quit();
    throw std::runtime_error(
        "there is no display to open a window on. Write a film or a picture with --out:\n"
        "  carom run " +
        printable(scene.empty() ? "billiards" : scene) + " --out film.gif");
  }
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  map_keys(io);
}

Display::Libraries::~Libraries() {
  ImGui::DestroyContext();
  SDL_Quit();
}

Display::Display(std::optional<double> ui_scale, const std::string& scene)
    : libraries_(scene),
      ui_scale_(ui_scale.value_or(usual_ui_scale())),
      window_(own(open_window(ui_scale_), "a window")),
      renderer_(
          own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "a renderer")),
      canvas_(*renderer_) {}

Input Display::begin_frame(bool moving) {
  if (!moving && ++frames_since_event_ > kFramesToSettle) {
    SDL_WaitEventTimeout(nullptr, kIdleWaitMilliseconds);
  }
  const Watch::time_point last = std::exchange(frame_began_, Watch::now());
  Input input{.seconds = std::chrono::duration<double>(frame_began_ - last).count()};
  read_events(input);

  int units = 1;
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(window_.get(), &units, nullptr);
  SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
  pixel_ratio_ = static_cast<double>(std::max(width, 1)) / std::max(units, 1);
  canvas_.set_scale(ui_scale_ * pixel_ratio_);

  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DeltaTime = static_cast<float>(std::max(input.seconds, 1e-6));
  ImGui::NewFrame();
  return input;
}

// ImGui sees only the state at each frame. So a press or a release gets a frame to itself, and the
// events after it wait: a quick click or a drag is then not lost on a slow frame.
void Display::read_events(Input& input) {
  SDL_PumpEvents();
  bool pointer_moved = false;
  SDL_Event event;
  while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
    if (pointer_moved && event.type == SDL_MOUSEBUTTONUP) return;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    frames_since_event_ = 0;
    take(event, input);
    if (is_switch(event)) return;
    pointer_moved = pointer_moved || event.type == SDL_MOUSEMOTION;
  }
}

void Display::take(const SDL_Event& event, Input& input) const {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_QUIT:
      input.quit = true;
      break;
    case SDL_MOUSEMOTION:
      io.MousePos = {static_cast<float>(event.motion.x * pixel_ratio_),
                     static_cast<float>(event.motion.y * pixel_ratio_)};
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      for (int index = 0;
           const int button : {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE}) {
        if (event.button.button == button) io.MouseDown[index] = event.button.state == SDL_PRESSED;
        ++index;
      }
      break;
    case SDL_MOUSEWHEEL:
      io.MouseWheel += event.wheel.preciseY;
      break;
    case SDL_TEXTINPUT:
      io.AddInputCharactersUTF8(event.text.text);
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      io.KeysDown[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
      io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
      io.KeyCtrl = (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
      if (event.type == SDL_KEYDOWN) {
        // Only arrows repeat: a held space bar should not flutter.
        const SDL_Scancode key = event.key.keysym.scancode;
        const bool is_arrow = key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP;
        const bool repeats = is_arrow && input.keys.empty();
        if (event.key.repeat == 0 || repeats) input.keys.push_back(in_latin(event.key.keysym));
      }
      break;
    case SDL_DROPFILE:
      input.dropped_file = event.drop.file;
      SDL_free(event.drop.file);
      break;
    default:
      break;
  }
}

void Display::end_frame() {
  ImGui::Render();
  canvas_.render(*ImGui::GetDrawData());
  SDL_RenderPresent(renderer_.get());

  // Presenting should wait for the screen. Where it does not, as for a hidden window, we do.
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  const std::chrono::duration<double> period(1.0 /
                                             (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
  std::this_thread::sleep_until(frame_began_ + 0.8 * period);
}

void Display::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Display::toggle_full_screen() {
  const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace carom::app
