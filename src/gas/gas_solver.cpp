#include "gas/gas_solver.hpp"

#include <algorithm>
#include <cmath>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/encounter.hpp"

namespace carom {
namespace {

// In packet tests, of which a gas takes 3 for each disc. With this many, an IntervalSolver is as
// quick.
constexpr std::uint64_t kMostWorkForDisc = 100;
constexpr std::uint64_t kWorkOfImpact = 8;

/// The chance that a round is cut short goes with the square of its length over the number of
/// discs. This makes it about a tenth.
std::size_t events_in_round_among(std::size_t discs) {
  return static_cast<std::size_t>(std::sqrt(static_cast<double>(discs)) / 4);
}

double tolerance_between(const Particle& a, const Particle& b, double reach) {
  return touch_tolerance(2 * reach, {larger_of(magnitudes(a.position + b.position)), 0});
}

}  // namespace

bool GasSolver::solve(GasTask& task) {
  if (rows().empty()) return true;
  task_ = &task;
  start_time_ = time_of(*task.state);
  duration_ = 1 / task.state->settings.rate;
  gravity_ = task.state->settings.gravity;
  if (!particles_.load(task)) return false;
  if (particles_.size() == 0) return true;
  if (!proxy_grid_.begin(particles_.all(), task.area.clipped_to(particles_.wrapping.area()),
                         duration_) ||
      !fits_tile())
    return false;

  is_plain_ = true;
  is_pressed_and_resisted_ =
      particles_.are_resisted() && (gravity_ != Vec2{} || particles_.are_bent());
  now_ = end_of_round_ = 0;
  impacts_ = impacts_before_now_ = 0;
  events_in_round_ =
      std::clamp<std::size_t>(events_in_round_among(particles_.size()), 1, kLongestRound);
  scenery_query_.begin(*task.static_grid, gravity_, duration_);
  // A dense gas has about an event for every other disc in a step, and half of those at once.
  queue_.reserve(particles_.size() / 3);
  queue_.reset(2 * particles_.size(), 0, duration_);
  predict_all();
  while (may_go_on() && !queue_.empty()) {
    const std::span<Rebound> round = pop_round();
    plan_round(round);
    commit_round(round);
  }
  if (!may_go_on() || !proxy_grid_.is_sound() || !fits_tile()) return false;
  particles_.store(task);
  return true;
}

bool GasSolver::may_go_on() const {
  const std::uint64_t work = proxy_grid_.work() + scenery_query_.work() + kWorkOfImpact * impacts_;
  return is_plain_ && !proxy_grid_.has_overflowed() && work <= kMostWorkForDisc * particles_.size();
}

/// Discs must go so small a part of the way across it that they can only meet by their nearest
/// copies. And none may come to a copy of the scenery, which the SceneryQuery does not see.
bool GasSolver::fits_tile() const {
  const double reach = proxy_grid_.longest();
  const double fall = largest_component(gravity_) * square(duration_) / 2;
  const Scenery& scenery = task_->static_grid->scenery();
  const Extent area = particles_.wrapping.area();
  return 4 * reach < std::min(area.high.x - area.low.x, area.high.y - area.low.y) &&
         (scenery.beside_planes().empty() ||
          area.surrounds(scenery.extent().widened_by(reach + fall)));
}

[[gnu::always_inline]] inline void GasSolver::schedule(const GasEvent& event) {
  if (event.time < end_of_round_) [[unlikely]]
    end_of_round_ = event.time;
  queue_.push(event);
}

[[gnu::always_inline]] inline void GasSolver::schedule_pair(const ProxyGrid::Candidate& pair,
                                                            double time) {
  // The lower id goes first. Which that is, is a coin toss, so this has no branch.
  const std::uint32_t swap =
      (pair.a ^ pair.b) * (particles_[pair.b].id.value < particles_[pair.a].id.value ? 1U : 0U);
  schedule({time, pair.a ^ swap, pair.b ^ swap, 0, impacts_});
}

/// A step of a large gas now and then begins just as two discs meet, and they need no contact.
void GasSolver::judge_first_touch(bool overlap, double closing, double acceleration, double reach) {
  if (overlap || std::abs(closing) <= crowd_speed(acceleration, reach, duration_))
    is_plain_ = false;
}

/// It treats the two discs alike, so every subdomain that has both gets the same bits.
[[gnu::always_inline]] inline void GasSolver::predict_pair(const ProxyGrid::Candidate& candidate) {
  if (!particles_.may_meet(candidate.a, candidate.b)) return;
  if (particles_.are_bent()) [[unlikely]]
    return predict_bent_pair(candidate);
  const Particle& a = particles_[candidate.a];
  const Particle& b = particles_[candidate.b];
  const Duo offset = particles_.offset_between(a, b, now_);
  const double reach = a.radius + b.radius;
  const Duo closing = b.velocity - a.velocity;
  // Lengths are squared, so a depth counts times twice the reach.
  const double excess = dot(offset, offset) - square(reach);
  const double slack = reach * tolerance_between(a, b, reach);
  const double approach = dot(offset, closing);
  if (excess <= slack && impacts_ == 0) [[unlikely]]
    judge_first_touch(excess < -slack, approach / reach, length(gravity_), reach);

  const double speed_squared = dot(closing, closing);
  // In this form it does not cancel when they are far apart.
  const double discriminant = speed_squared * square(reach) - square(cross(offset, closing));
  const double graze = slack * speed_squared;
  if (approach <= 0 || discriminant <= graze || square(approach) <= graze) return;
  const double time = now_ + std::max(excess, 0.0) / (approach + std::sqrt(discriminant));
  if (time <= duration_) schedule_pair(candidate, time);
}

void GasSolver::predict_bent_pair(const ProxyGrid::Candidate& candidate) {
  const Arc arc = particles_.relative_arc(candidate.a, candidate.b, now_);
  const double reach = particles_.radius(candidate.a) + particles_.radius(candidate.b);
  const double slack =
      tolerance_between(particles_[candidate.a], particles_[candidate.b], reach) / 2;
  if (impacts_ == 0 && length_squared(arc.position) <= square(reach + slack)) {
    const Encounter meeting = encounter(arc, reach);
    judge_first_touch(meeting.gap < -slack, meeting.closing, length(gravity_) + meeting.pull,
                      reach);
  }
  const double delay = time_to_enter_circle(arc, reach, {duration_ - now_, slack});
  if (delay != kNever) schedule_pair(candidate, std::min(now_ + delay, duration_));
}

void GasSolver::predict_surface(std::uint32_t particle, const SceneryQuery::Find& find) {
  const auto [delay, surface, is_plain] =
      scenery_query_.first_hit(particles_, particle, now_, find);
  is_plain_ = is_plain_ && is_plain;
  if (delay != kNever)
    schedule({std::min(now_ + delay, duration_), particle, particle, surface, impacts_});
}

void GasSolver::predict_first_surfaces() {
  const auto predict_found = [&] {
    for (const SceneryQuery::Find& find : scenery_query_.take_finds())
      predict_surface(find.search, find);
  };
  std::uint32_t searches = 0;
  bool goes_on = true;
  proxy_grid_.for_each_leaving(scenery_query_.clear_area(), [&](std::uint32_t particle) {
    if (!goes_on) return;
    scenery_query_.search(particles_[particle], 0, particle);
    if (++searches % SceneryQuery::kMostSearches != 0) return;
    predict_found();
    goes_on = may_go_on();
  });
  predict_found();
}

void GasSolver::predict_all() {
  predict_first_surfaces();
  while (may_go_on() && proxy_grid_.find_first_candidates()) {
    for (const ProxyGrid::Candidate& candidate : proxy_grid_.candidates()) predict_pair(candidate);
  }
  if (particles_.wrapping.is_on()) predict_across_edges();
}

void GasSolver::predict_across_edges() {
  const double reach = proxy_grid_.longest();
  const DuoBox interior = duo_box(particles_.wrapping.area()).widened_by(-reach);
  proxy_grid_.for_each_leaving(interior, [&](std::uint32_t index) {
    if (!may_go_on()) return;
    const Particle& particle = particles_[index];
    particles_.wrapping.for_each_copy(particle.swept(duration_).widened_by(reach), [&](Duo shift) {
      // Its partners see the same pairs by the opposite shift.
      if (shift[0] < 0 || (shift[0] == 0 && shift[1] < 0)) plan_copy(particle, shift, 0);
    });
    if (proxy_grid_.planned() == 0) return;
    proxy_grid_.run_queries();
    proxy_grid_.update_proxy(particle);
    for (const ProxyGrid::Candidate& candidate : proxy_grid_.candidates()) predict_pair(candidate);
  });
}

/// Whether one of its discs has had an impact since it was predicted. If that was at the event's
/// own moment, void or not, the two would have to be solved together.
[[gnu::always_inline]] inline bool GasSolver::is_void(const GasEvent& event) {
  const std::uint32_t last_impact =
      std::max(particles_[event.a].last_impact, particles_[event.b].last_impact);
  const bool is_outdated = last_impact > event.predicted_after;
  if (event.time - now_ <= kSameTime * duration_ && last_impact > impacts_before_now_) {
    // Two like discs that both bounce off one wall still meet when they would have, so they
    // get the same event again.
    if (!is_outdated || event.subject() != last_.subject()) is_plain_ = false;
  }
  return is_outdated;
}

std::span<Rebound> GasSolver::pop_round() {
  const std::span<Rebound> drawn =
      std::span(round_).first(std::min(events_in_round_, queue_.size()));
  for (Rebound& rebound : drawn) {
    rebound.event = queue_.pop();
    prefetch(particles_[rebound.event.a]);
    prefetch(particles_[rebound.event.b]);
    if (rebound.event.is_with_surface())
      prefetch_all(&task_->static_grid->scenery()[rebound.event.surface]);
  }
  std::uint32_t live = 0;
  for (std::size_t at = 0; at < drawn.size(); ++at)
    live |= (is_void(drawn[at].event) ? 0U : 1U) << at;
  std::size_t count = 0;
  for (; live != 0; live &= live - 1) round_[count++].event = round_[std::countr_zero(live)].event;
  return std::span(round_).first(count);
}

void GasSolver::plan_round(std::span<Rebound> round) {
  for (Rebound& rebound : round) {
    const GasEvent& event = rebound.event;
    const bool bounces =
        event.is_with_surface()
            ? rebound.solve(particles_, task_->static_grid->scenery()[event.surface], gravity_,
                            duration_)
            : rebound.solve(particles_);
    if (!bounces || (particles_.are_bent() && !rebound.bend(particles_, duration_)))
      is_plain_ = false;
  }
  for (std::uint32_t at = 0; at < round.size(); ++at) {
    const Rebound& rebound = round[at];
    const auto& [a, b] = rebound.discs;
    const double time = rebound.event.time;
    const DuoBox swept = a.swept(time, duration_).joined_with(b.swept(time, duration_));
    if (particles_.wrapping.is_on() &&
        !duo_box(particles_.wrapping.area()).surrounds(swept.widened_by(proxy_grid_.longest())))
        [[unlikely]] {
      plan_across_edges(a, time);
      if (!rebound.event.is_with_surface()) plan_across_edges(b, time);
    } else {
      proxy_grid_.plan(a, b, swept, time);
    }
    ends_of_queries_[at] = proxy_grid_.planned();
    if (scenery_query_.clear_area().surrounds(swept)) continue;
    scenery_query_.search(a, time, 2 * at);
    if (!rebound.event.is_with_surface()) scenery_query_.search(b, time, 2 * at + 1);
  }
  finds_ = scenery_query_.take_finds();
  proxy_grid_.run_queries();
}

/// Each query leaves its copy in the table, and the last is for the disc itself.
void GasSolver::plan_across_edges(const Particle& particle, double now) {
  const DuoBox box = particle.swept(now, duration_).widened_by(proxy_grid_.longest());
  if (larger_of(box.high - box.low - duo(particles_.wrapping.tile())) < 0) {
    particles_.wrapping.for_each_copy(box, [&](Duo shift) {
      if (vec2(shift) != Vec2{}) plan_copy(particle, shift, now);
    });
  } else {
    is_plain_ = false;  // It no longer fits the tile, and could have more than four copies.
  }
  plan_copy(particle, Duo{}, now);
}

void GasSolver::plan_copy(Particle particle, Duo shift, double now) {
  particle.position += shift;
  proxy_grid_.plan(particle, particle, particle.swept(now, duration_), now);
}

void GasSolver::commit_round(std::span<const Rebound> round) {
  if (round.empty()) return;
  end_of_round_ = round.back().event.time;
  const ProxyGrid::Candidate* candidate = proxy_grid_.candidates().data();
  const ProxyGrid::Candidate* const end_of_candidates = candidate + proxy_grid_.candidates().size();
  std::size_t committed = 0;
  for (; committed < round.size(); ++committed) {
    const GasEvent& event = round[committed].event;
    if (event.time > end_of_round_ || is_void(event)) break;
    commit(round[committed]);
    const std::uint32_t end_of_queries = ends_of_queries_[committed];
    for (; candidate != end_of_candidates && candidate->query < end_of_queries; ++candidate)
      predict_pair(*candidate);
    for (; !finds_.empty() && finds_[0].search / 2 == committed; finds_ = finds_.subspan(1))
      predict_surface(finds_[0].search % 2 == 0 ? event.a : event.b, finds_[0]);
  }
  for (const Rebound& put_back : round.subspan(committed)) {
    put_back.event.for_each_disc(
        [&](std::uint32_t disc) { proxy_grid_.update_proxy(particles_[disc]); });
    queue_.push(put_back.event);
  }
}

/// See Drag::Law::speed_correction(). It is that of the faster disc, as it came.
double GasSolver::speed_correction(const GasEvent& event) const {
  const auto speed_squared = [&](std::uint32_t disc) {
    const Duo velocity = particles_.tangent(disc, now_).velocity + duo(gravity_) * now_;
    return dot(velocity, velocity);
  };
  const double of_a = speed_squared(event.a);
  const double of_b = speed_squared(event.b);
  return task_->forces->drag()
      .law_for(*task_->state, particles_.rows[of_b > of_a ? event.b : event.a], duration_)
      .speed_correction(std::sqrt(std::max(of_a, of_b)), now_ - duration_ / 2);
}

[[gnu::always_inline]] inline void GasSolver::report(const Rebound& rebound, Duo point) {
  GasTally& tally = task_->tally;
  const double correction =
      task_->forces->drag().is_present() ? speed_correction(rebound.event) : 1;
  if (rebound.is_lossy()) {
    const double heat = rebound.material.friction > 0 ? rebound.heat : 0;
    tally.lost_in_impacts += rebound.loss() * square(correction);
    tally.lost_to_friction += heat * square(correction);
    tally.lost_to_drag += (rebound.loss() + heat) * (1 - square(correction));
  }
  Duo place = point + duo(gravity_) * (square(now_) / 2);
  if (particles_.wrapping.is_on()) {
    place += duo(particles_.wrapping.way_home(vec2(place)));
    const double distance = particles_.radius(rebound.event.a) + particles_.radius(rebound.event.b);
    if (!rebound.event.is_with_surface()) tally.virial += rebound.impulse * distance / 2;
  }
  const auto fill = [&](Impact& impact) {
    impact.a.body = rebound.discs[0].id;
    if (rebound.event.is_with_surface()) {
      impact.b = task_->static_grid->scenery()[rebound.event.surface].target;
      if (impact.b.kind == Target::Kind::kBounds) tally.bounds_impulse += rebound.impulse;
    } else {
      impact.b.body = rebound.discs[1].id;
    }
    impact.time = start_time_ + now_;
    impact.point = vec2(place);
    impact.normal = vec2(rebound.normal);
    impact.impulse = rebound.impulse * correction;
    impact.speed = rebound.speed * correction;
  };
  // Copying this is quicker than the string instruction that GCC clears a new one with.
  static constexpr Impact kBlank;
  if (task_->impacts != nullptr) {
    Impact impact = kBlank;
    fill(impact);
    task_->impacts->add(impact);
    return;
  }
  std::vector<Impact>& impacts = task_->state->impacts.list;
  make_room(impacts, impacts.size() + 1);
  prefetch_end(impacts);
  fill(impacts.emplace_back(kBlank));
}

std::array<Exchange::Movement, 2> GasSolver::movements(const GasEvent& event,
                                                       double correction) const {
  const auto of = [&](std::uint32_t disc) {
    return Exchange::Movement{particles_.arc_from(disc, now_, gravity_).velocity * correction,
                              particles_.spin(disc)};
  };
  return {of(event.a), event.is_with_surface() ? Exchange::Movement{} : of(event.b)};
}

/// Returns the correction for drag, which also holds for the velocities after the impact.
[[gnu::noinline]] double GasSolver::begin_exchange(const GasEvent& event) {
  const double correction = task_->forces->drag().is_present() ? speed_correction(event) : 1;
  task_->state->impacts.add({.before = movements(event, correction)});
  return correction;
}

[[gnu::always_inline]] inline void GasSolver::commit(const Rebound& rebound) {
  const GasEvent& event = rebound.event;
  if (event.time - now_ > kSameTime * duration_) impacts_before_now_ = impacts_;
  now_ = event.time;
  last_ = event;
  ++impacts_;

  Subdomain& subdomain = task_->subdomain;
  Particle& a = particles_[event.a];
  Particle& b = particles_[event.b];
  if (subdomain.has_neighbours()) {
    subdomain.record(a, particles_.owns(event.a), now_);
    if (!event.is_with_surface()) subdomain.record(b, particles_.owns(event.b), now_);
  }
  const Particle first = particles_.tangent(event.a, now_);
  const Duo point = first.position_at(now_) - rebound.normal * first.radius;
  if (subdomain.owns(point)) report(rebound, point);
  const bool is_watched = task_->state->impacts.wants_exchanges;
  const double correction = is_watched ? begin_exchange(event) : 1;
  a.take_path_of(rebound.discs[0], impacts_);
  b.take_path_of(rebound.discs[1], impacts_);
  if ((rebound.is_lossy() || is_pressed_and_resisted_) &&
      !rebound.apply_losses(particles_, gravity_, duration_))
    is_plain_ = false;
  if (is_watched) [[unlikely]]
    task_->state->impacts.exchanges.back().after = movements(event, correction);
}

}  // namespace carom
