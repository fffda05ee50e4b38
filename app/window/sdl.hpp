// SDL's objects, owned.
#pragma once

#include <SDL_error.h>
#include <SDL_render.h>
#include <SDL_video.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace carom::app {

struct DestroyInSdl {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, DestroyInSdl>;

/// Throws if SDL could not make the object.
template <typename Object>
Owned<Object> own(Object* object, const std::string& what) {
  if (object == nullptr) throw std::runtime_error("cannot make " + what + ": " + SDL_GetError());
  return Owned<Object>(object);
}

}  // namespace carom::app
