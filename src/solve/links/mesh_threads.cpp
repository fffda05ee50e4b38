#include "solve/links/mesh_threads.hpp"

#include <cmath>
#include <cstddef>

namespace carom {
namespace {

// Up to this share of its length in a leg, a rod's length changes as evenly as its tightness does,
// to within 2%. Slack is always taken in more slowly.
constexpr double kSlowReel = 0.01;

}  // namespace

void MeshThreads::choose(const Leg& leg, const Weave& weave,
                         std::vector<std::uint32_t>& loose_links) {
  blocks_.ends = weave.blocks();
  threads_ = weave.threads();
  links_ = weave.links();
  if (!leg.wrapping.is_on()) return;
  unbroken_threads_.clear();
  unbroken_links_.assign(links_.begin(), links_.end());
  for (const Weave::Thread& thread : threads_) {
    if (leg.state.links.link[thread.link].shift == Vec2{}) {
      unbroken_threads_.push_back(thread);
    } else {
      unbroken_links_[thread.block][thread.lane()] = kNoLink;
      loose_links.push_back(thread.link);
    }
  }
  threads_ = unbroken_threads_;
  links_ = unbroken_links_;
}

const ThreadSurvey& MeshThreads::survey(const Leg& leg, MeshNodes& nodes, double least_load) {
  blocks_.rods.resize(links_.size());
  blocks_.uneven.clear();
  earlier_tugs_.resize(links_.size());
  tightening_.reserve(links_.size());
  tightening_.clear();
  winches_.clear();
  last_slice_ = threads_.empty() ? 0 : leg.state.links.load[threads_[0].link].slice;
  survey_ = survey_threads(threading(leg, nodes), nodes.first_velocities(), least_load, last_slice_,
                           blocks_, nodes.first_pulls());
  return survey_;
}

void MeshThreads::set_reel(const Weave::Thread& thread, const Reel& reel, double slice) {
  double& tightness = blocks_.rods[thread.block].tightness[thread.lane()];
  tightness = tightness_of(reel.start);
  if (std::abs(reel.end - reel.start) > kSlowReel * reel.start) {
    winches_.push_back({&tightness, reel});
  } else if (reel.turns()) {
    tightening_.resize(links_.size());
    tightening_[thread.block][thread.lane()] = (tightness_of(reel.end) - tightness) * slice;
  }
}

void MeshThreads::sweep_forth(double until, bool is_last, Points& positions) {
  for (const Winch& winch : winches_) *winch.tightness = tightness_of(winch.reel.at(until));
  for (std::size_t block = 0; is_last && block < links_.size(); ++block) {
    earlier_tugs_[block] = blocks_.rods[block].tugs;
  }
  for (std::size_t block = 0; block < tightening_.size(); ++block) {
    const ByStrip more = tightening_[block];
    ByStrip& tightness = blocks_.rods[block].tightness;
    for (std::size_t lane = 0; lane < kStrips; ++lane) tightness[lane] += more[lane];
  }
  sweep_rods(blocks_, Way::kForth, positions);
}

void MeshThreads::store(const Leg& leg, MeshNodes& nodes, double slice) const {
  leg.state.tally.virial += store_threads(threading(leg, nodes), blocks_, earlier_tugs_,
                                          {1 / slice, 1 / leg.duration, leg.state.settings.rate});
}

}  // namespace carom
