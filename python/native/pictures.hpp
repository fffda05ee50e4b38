// A run as SVG.
#pragma once

#include "draw/illustrator.hpp"
#include "draw/plots.hpp"
#include "runner.hpp"

#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace carom::python {

/// Frames at an even pace, as many as a page can hold.
class Film : public Sampler {
 public:
  /// The scene is about to make so many `steps`. A still has only the first frame and the last.
  Film(const Scene& scene, std::uint64_t steps, std::optional<int> width, bool is_still);

  void observe(const World& world, std::uint64_t step) override;

  /// Each with the seconds after which it is shown.
  std::vector<std::pair<double, std::string>> frames;

 private:
  void sample(const World& world) override;
  bool thin() override;

  draw::Illustrator illustrator_;
  draw::Viewport viewport_;
  double start_;
};

/// Charts on one page. With no definitions, that of the ledger.
class Plots : public Observer {
 public:
  Plots(const Scene& scene, const std::vector<PlotDef>& defs, double width);

  void observe(const World& world, std::uint64_t step) override;
  [[nodiscard]] std::string svg() const;

 private:
  std::vector<draw::QuantityPlot> plots_;
  draw::EnergyPlot ledger_;
  Units units_;
  draw::Page page_;
};

}  // namespace carom::python
