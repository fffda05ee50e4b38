// Where a world becomes a frame.
#pragma once

#include "draw/captions.hpp"
#include "draw/frame.hpp"
#include "draw/gauges.hpp"
#include "draw/look.hpp"
#include "draw/step_paths.hpp"
#include "draw/strobe.hpp"
#include "draw/trails.hpp"

#include <carom/world.hpp>

#include <span>
#include <vector>

namespace carom::draw {

struct Selection {
  BodyId body{};
  JointId joint{};
};

/// Watches a world as it runs, since trails, strobe pictures and scales depend on its past.
class Illustrator {
 public:
  explicit Illustrator(Look look = {}) : look_(std::move(look)) {}

  [[nodiscard]] Look& look() { return look_; }
  [[nodiscard]] const Look& look() const { return look_; }

  /// To be called at the start and after each step. Trails and the strobe follow the look's bodies,
  /// or without any, the leading ones.
  void observe(const World& world);
  /// These alone get trails, strobe images and free-body diagrams.
  void observe(const World& world, std::span<const BodyId> chosen) {
    observe(world, chosen, chosen);
  }

  /// A `blend` below 1 shows the world that far through its last step. What is `selected` is
  /// marked. The look decides which way y grows.
  [[nodiscard]] Frame frame(const World& world, const Viewport& viewport, double blend = 1,
                            Selection selected = {}) const;

 private:
  void observe(const World& world, std::span<const BodyId> followed,
               std::span<const BodyId> diagrammed);
  [[nodiscard]] std::vector<BodyId> diagrammed_with(BodyId selected, const World& world) const;
  void add_captions(Captions& captions, const World& world, const Frame& frame, double time) const;

  Look look_;
  StepPaths steps_;
  TrailKeeper trails_;
  Strobe strobe_;
  Gauges gauges_;
  Gauge force_gauge_;
  std::vector<BodyId> diagrammed_;
};

}  // namespace carom::draw
