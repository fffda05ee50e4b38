#include "cloth/cloth_threads.hpp"

#include <algorithm>
#include <cstddef>

#include "joints/link_load.hpp"

namespace carom {

void ClothThreads::choose(const Interval& interval, const SimdLayout& layout,
                          std::vector<std::uint32_t>& scalar_links) {
  blocks_.ends = layout.blocks();
  threads_ = layout.threads();
  links_ = layout.links();
  if (!interval.wrapping.is_on()) return;
  unbroken_threads_.clear();
  unbroken_links_.assign(links_.begin(), links_.end());
  for (const SimdLayout::Thread& thread : threads_) {
    if (interval.state.links.all[thread.link].shift == Vec2{}) {
      unbroken_threads_.push_back(thread);
    } else {
      unbroken_links_[thread.block][thread.lane()] = kNoLink;
      scalar_links.push_back(thread.link);
    }
  }
  threads_ = unbroken_threads_;
  links_ = unbroken_links_;
}

ThreadSurvey ClothThreads::survey(const Interval& interval, ClothNodes& nodes, double least_load) {
  blocks_.rods.resize(links_.size());
  blocks_.uneven.clear();
  earlier_tugs_.resize(links_.size());
  blocks_.tightening.reserve(links_.size());
  blocks_.tightening.clear();
  restart_all(interval.arena, most_tugs_, spent_);
  if (interval.state.links.any_breakable) blocks_.uneven.reserve(links_.size());
  last_substep_ = threads_.empty() ? 0 : interval.state.links.load[threads_[0].link].substep;
  const ThreadSurvey survey =
      survey_threads(threading(interval, nodes), nodes.first_velocities(), least_load,
                     last_substep_, blocks_, nodes.first_pulls());
  are_settled_ = survey.are_settled;
  return survey;
}

void ClothThreads::set_reel(const SimdLayout::Thread& thread, const Reel& reel, double substep) {
  double& tightness = blocks_.rods[thread.block].tightness[thread.lane()];
  tightness = tightness_of(reel.start);
  if (!reel.turns()) return;
  blocks_.tightening.resize(links_.size());
  blocks_.tightening[thread.block][thread.lane()] = (tightness_of(reel.end) - tightness) * substep;
}

void ClothThreads::sweep_forth(bool is_last, Points& positions) {
  for (std::size_t block = 0; is_last && block < links_.size(); ++block) {
    earlier_tugs_[block] = blocks_.rods[block].tugs;
  }
  sweep_rods(blocks_, Way::kForth, positions);
}

void ClothThreads::limit_by_strength(const Interval& interval, const ClothNodes& nodes,
                                     double substep) {
  ByStrip endless;
  endless.fill(kNever);
  most_tugs_.resize(links_.size(), endless);
  for (const SimdLayout::Thread& thread : threads_) {
    const double inverse_mass = nodes.inverse_masses()[thread.a] + nodes.inverse_masses()[thread.b];
    const double impulse_per_tug =
        2 * interval.state.links.all[thread.link].length / (inverse_mass * substep);
    most_tugs_[thread.block][thread.lane()] =
        spare_impulse(interval.state, thread.link) / impulse_per_tug;
  }
}

void ClothThreads::drop_spent() {
  for (std::size_t block = 0; block < most_tugs_.size(); ++block) {
    for (std::size_t lane = 0; lane < kStrips; ++lane) {
      if (blocks_.rods[block].tugs[lane] <= most_tugs_[block][lane]) [[likely]]
        continue;
      most_tugs_[block][lane] = kNever;
      spent_.push_back({block, lane, blocks_.rods[block].tugs[lane]});
      auto shares = std::ranges::lower_bound(blocks_.uneven, block, {}, &UnevenBlock::block);
      if (shares == blocks_.uneven.end() || shares->block != block) {
        shares = blocks_.uneven.insert(shares, {.block = block});
        shares->a.fill(1);
        shares->b.fill(1);
      }
      shares->a[lane] = shares->b[lane] = 0;
    }
  }
}

double ClothThreads::store(const Interval& interval, ClothNodes& nodes, double substep,
                           double hung_load) {
  // The sweeps went on counting tugs that moved nothing.
  for (const auto& [block, lane, tugs] : spent_)
    earlier_tugs_[block][lane] = blocks_.rods[block].tugs[lane] = tugs;
  const ThreadTotals totals =
      store_threads(threading(interval, nodes), blocks_, earlier_tugs_,
                    {1 / substep, 1 / interval.duration, interval.state.settings.rate}, hung_load);
  interval.state.tally.virial += totals.virial;
  for (const Spent& thread : spent_) snap(interval.state, links_[thread.block][thread.lane], 0);
  return totals.sag;
}

}  // namespace carom
