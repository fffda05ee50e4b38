#include "shared_scene.hpp"

#include <Python.h>

#include <chrono>
#include <exception>
#include <thread>

namespace carom::python {
namespace {

/// An interpreter that is exiting ends a daemon thread that asks for the GIL, by unwinding its
/// stack. That would abort the process at the first noexcept, so the thread waits for the end here.
struct HangIfUnwound {
  bool is_unwound = true;

  ~HangIfUnwound() {
    while (is_unwound) std::this_thread::sleep_for(std::chrono::hours(1));
  }
};

}  // namespace

void without_gil(const std::function<void()>& work) {
  PyThreadState* const thread = PyEval_SaveThread();
  std::exception_ptr failure;
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  HangIfUnwound guard;
  PyEval_RestoreThread(thread);
  guard.is_unwound = false;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace carom::python
