// Many steps, and those who watch them.
#pragma once

#include <carom/quantity.hpp>
#include <carom/world.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace carom::python {

class Observer {
 public:
  virtual ~Observer() = default;
  /// At the start, which is `step` 0, and after each step.
  virtual void observe(const World& world, std::uint64_t step) = 0;
  /// After the last of those.
  virtual void finish(const World& /*world*/, std::uint64_t /*step*/) {}
};

/// Takes a sample every `stride` steps, and one at the end.
class Sampler : public Observer {
 public:
  explicit Sampler(std::uint64_t stride);

  void observe(const World& world, std::uint64_t step) override;
  void finish(const World& world, std::uint64_t step) override;
  [[nodiscard]] std::uint64_t stride() const { return stride_; }

 private:
  virtual void sample(const World& world) = 0;
  /// If the samples take too much memory, drops every second one and returns true. The stride then
  /// doubles.
  virtual bool thin() { return false; }

  std::uint64_t stride_;
};

/// Steps a world in short spells, between which Python sees Ctrl-C and other threads get their
/// turn.
class Runner {
 public:
  using Observers = std::vector<std::shared_ptr<Observer>>;

  Runner(const World& world, std::uint64_t steps, std::optional<Quantity> until,
         Observers observers);

  /// Returns whether there is more to do.
  bool advance(World& world);
  /// At the end, or to cut the run short.
  void finish(const World& world);

  [[nodiscard]] std::uint64_t steps_made() const { return made_; }
  /// Whether the condition turned true.
  [[nodiscard]] bool met() const { return met_; }

 private:
  [[nodiscard]] bool has_more() const { return made_ < steps_ && !met_; }

  std::uint64_t steps_;
  std::optional<Quantity> until_;
  Observers observers_;
  std::uint64_t made_ = 0;
  bool met_ = false;
};

}  // namespace carom::python
