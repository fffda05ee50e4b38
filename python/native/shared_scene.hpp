// A scene that any thread of Python may use.
#pragma once

#include <carom/scene.hpp>

#include <functional>
#include <mutex>
#include <utility>

namespace carom::python {

/// Lets other threads of Python run meanwhile, so `work` must not touch Python's objects.
void without_gil(const std::function<void()>& work);

class SharedScene {
 public:
  explicit SharedScene(Scene scene) : scene_(std::move(scene)) {}

  /// For brief work, which keeps the GIL. It is given up only to wait: whoever has the scene may
  /// need it back.
  auto use(const auto& work) {
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) without_gil([&] { lock.lock(); });
    return work(scene_);
  }

  /// For steps.
  void use_without_gil(const auto& work) {
    without_gil([&] {
      const std::lock_guard lock(mutex_);
      work(scene_);
    });
  }

 private:
  std::mutex mutex_;
  Scene scene_;
};

}  // namespace carom::python
