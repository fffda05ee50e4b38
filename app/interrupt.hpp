// Lets Ctrl-C unwind the stack, so that it leaves no temporary files behind.
#pragma once

#include <exception>

namespace carom::app {

class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}

  /// Dies of the signal after all, which is what makes a shell stop the loop around us.
  void end_process() const;

 private:
  int signal_;
};

/// From now on, the first request to stop is only noted. A second one acts at once.
void defer_interrupts();

/// Throws `Interrupted` if a request to stop was noted.
void check_interrupt();

}  // namespace carom::app
