#include "gas/gas_solver.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

// In glances, of which a gas takes 3 for each disc. With this many, an IntervalSolver is as quick.
constexpr std::uint64_t kMostWorkForDisc = 100;
constexpr std::uint64_t kWorkOfImpact = 8;

/// The chance that a round is cut short goes with the square of its length over the number of
/// discs. This makes it about a tenth.
std::size_t dates_in_round_among(std::size_t discs) {
  return static_cast<std::size_t>(std::sqrt(static_cast<double>(discs)) / 4);
}

}  // namespace

bool GasSolver::solve(GasTask& task) {
  if (rows().empty()) return true;
  task_ = &task;
  start_time_ = time_of(*task.state);
  duration_ = 1 / task.state->settings.rate;
  gravity_ = task.state->settings.gravity;
  if (largest_component(gravity_) * std::max(duration_, square(duration_)) >
          limits::kMaxMagnitude / 2 ||
      !flock_.load(task)) {
    return false;
  }
  if (flock_.flyers.empty()) return true;
  if (!proxy_grid_.begin(flock_.flyers, task.area.clipped_to(flock_.wrapping.area()), duration_) ||
      !fits_tile())
    return false;

  is_plain_ = true;
  now_ = end_of_round_ = 0;
  impacts_ = impacts_before_now_ = 0;
  dates_in_round_ =
      std::clamp<std::size_t>(dates_in_round_among(flock_.flyers.size()), 1, kLongestRound);
  scenery_query_.begin(*task.static_grid, gravity_, duration_);
  queue_.reserve(flock_.flyers.size() / 2);
  queue_.reset(flock_.flyers.size(), 0, duration_);
  predict_all();
  while (may_go_on() && !queue_.empty()) {
    const std::span<Rebound> round = draw_round();
    plan_round(round);
    play_round(round);
  }
  if (!may_go_on() || !proxy_grid_.is_sound() || !fits_tile()) return false;
  flock_.store(task, duration_);
  return true;
}

bool GasSolver::may_go_on() const {
  const std::uint64_t work = proxy_grid_.work() + scenery_query_.work() + kWorkOfImpact * impacts_;
  return is_plain_ && !proxy_grid_.is_swamped() && work <= kMostWorkForDisc * flock_.flyers.size();
}

/// Discs must go so small a part of the way across it that they can only meet by their nearest
/// copies. And none may come to a copy of the scenery, which the SceneryQuery does not see.
bool GasSolver::fits_tile() const {
  const double reach = proxy_grid_.longest();
  const double fall = largest_component(gravity_) * square(duration_) / 2;
  const Scenery& scenery = task_->static_grid->scenery();
  const Extent area = flock_.wrapping.area();
  return 4 * reach < std::min(area.high.x - area.low.x, area.high.y - area.low.y) &&
         (scenery.beside_planes().empty() ||
          area.surrounds(scenery.extent().widened_by(reach + fall)));
}

[[gnu::always_inline]] inline void GasSolver::note(const Date& date) {
  if (date.time < end_of_round_) [[unlikely]]
    end_of_round_ = date.time;
  queue_.push(date);
}

/// It treats the two discs alike, so every patch that has both gets the same bits.
[[gnu::always_inline]] inline void GasSolver::predict_pair(const ProxyGrid::Lead& lead) {
  if (!flock_.may_meet(lead.a, lead.b)) return;
  const Flyer& a = flock_.flyers[lead.a];
  const Flyer& b = flock_.flyers[lead.b];
  const Duo offset = flock_.offset_between(a, b, now_);
  const double reach = a.radius + b.radius;
  const Duo closing = b.velocity - a.velocity;
  // Lengths are squared, so a depth counts times twice the reach.
  const double excess = dot(offset, offset) - square(reach);
  const double remoteness = larger_of(magnitudes(a.position + b.position));
  const double slack = reach * touch_tolerance(2 * reach, {remoteness, 0});
  const double approach = dot(offset, closing);
  // A step of a large gas now and then begins just as two discs meet, and they need no contact.
  if (excess <= slack && impacts_ == 0) [[unlikely]] {
    const double slow = crowd_speed(length(gravity_), reach, duration_);
    if (excess < -slack || std::abs(approach) <= slow * reach) is_plain_ = false;
  }

  const double speed_squared = dot(closing, closing);
  // In this form it does not cancel when they are far apart.
  const double discriminant = speed_squared * square(reach) - square(cross(offset, closing));
  const double graze = slack * speed_squared;
  if (approach <= 0 || discriminant <= graze || square(approach) <= graze) return;
  const double time = now_ + std::max(excess, 0.0) / (approach + std::sqrt(discriminant));
  if (time > duration_) return;
  // The lower id goes first. Which that is, is a coin toss, so this has no branch.
  const std::uint32_t swap = (lead.a ^ lead.b) * (b.id.value < a.id.value ? 1U : 0U);
  note({time, lead.a ^ swap, lead.b ^ swap, 0, impacts_});
}

void GasSolver::predict_landfall(std::uint32_t flyer) {
  const auto [delay, surface, is_plain] =
      scenery_query_.find(flock_.flyers[flyer], flock_.matter(flyer), now_);
  is_plain_ = is_plain_ && is_plain;
  if (delay != kNever) note({std::min(now_ + delay, duration_), flyer, flyer, surface, impacts_});
}

void GasSolver::predict_all() {
  proxy_grid_.for_each_leaving(scenery_query_.open_sea(), [&](std::uint32_t flyer) {
    if (scenery_query_.is_near(flock_.flyers[flyer].swept(duration_)) && may_go_on())
      predict_landfall(flyer);
  });
  while (may_go_on() && proxy_grid_.look_ahead()) {
    for (const ProxyGrid::Lead& lead : proxy_grid_.leads()) predict_pair(lead);
  }
  if (flock_.wrapping.is_on()) predict_across_edges();
}

void GasSolver::predict_across_edges() {
  const double reach = proxy_grid_.longest();
  proxy_grid_.for_each_leaving(
      duo_box(flock_.wrapping.area()).widened_by(-reach), [&](std::uint32_t index) {
        if (!may_go_on()) return;
        const Flyer& flyer = flock_.flyers[index];
        flock_.wrapping.for_each_copy(flyer.swept(duration_).widened_by(reach), [&](Duo shift) {
          // Its partners see the same pairs by the opposite shift.
          if (shift[0] < 0 || (shift[0] == 0 && shift[1] < 0)) plan_copy(flyer, shift, 0);
        });
        if (proxy_grid_.planned() == 0) return;
        proxy_grid_.look_around();
        proxy_grid_.update_proxy(flyer);
        for (const ProxyGrid::Lead& lead : proxy_grid_.leads()) predict_pair(lead);
      });
}

/// Whether one of its discs has had an impact since it was predicted. If that was at the date's own
/// moment, void or not, the two would have to be solved together.
[[gnu::always_inline]] inline bool GasSolver::is_void(const Date& date) {
  const std::uint32_t last_impact =
      std::max(flock_.flyers[date.a].last_impact, flock_.flyers[date.b].last_impact);
  const bool is_outdated = last_impact > date.made_after;
  if (date.time - now_ <= kSameTime * duration_ && last_impact > impacts_before_now_) {
    // Two like discs that both bounce off one wall still meet when they would have, so they
    // get the same date again.
    if (!is_outdated || date.subject() != last_.subject()) is_plain_ = false;
  }
  return is_outdated;
}

std::span<Rebound> GasSolver::draw_round() {
  const std::span<Rebound> drawn =
      std::span(round_).first(std::min(dates_in_round_, queue_.size()));
  for (Rebound& rebound : drawn) {
    rebound.date = queue_.pop();
    prefetch(flock_.flyers[rebound.date.a]);
    prefetch(flock_.flyers[rebound.date.b]);
  }
  std::uint32_t live = 0;
  for (std::size_t at = 0; at < drawn.size(); ++at)
    live |= (is_void(drawn[at].date) ? 0U : 1U) << at;
  std::size_t count = 0;
  for (; live != 0; live &= live - 1) round_[count++].date = round_[std::countr_zero(live)].date;
  return std::span(round_).first(count);
}

void GasSolver::plan_round(std::span<Rebound> round) {
  Outlook* outlook = outlooks_.data();
  for (Rebound& rebound : round) {
    const Date& date = rebound.date;
    const bool bounces = date.is_with_surface()
                             ? rebound.work_out(flock_, task_->static_grid->scenery()[date.surface],
                                                gravity_, duration_)
                             : rebound.work_out(flock_);
    if (!bounces) is_plain_ = false;
  }
  for (const Rebound& rebound : round) {
    const auto& [a, b] = rebound.discs;
    const double time = rebound.date.time;
    const DuoBox swept = a.swept(time, duration_).joined_with(b.swept(time, duration_));
    if (flock_.wrapping.is_on() &&
        !duo_box(flock_.wrapping.area()).surrounds(swept.widened_by(proxy_grid_.longest())))
        [[unlikely]] {
      plan_across_edges(a, time);
      if (!rebound.date.is_with_surface()) plan_across_edges(b, time);
    } else {
      proxy_grid_.plan(a, b, swept, time);
    }
    *outlook++ = {proxy_grid_.planned(), scenery_query_.is_near(swept)};
  }
  proxy_grid_.look_around();
}

/// Each search leaves its copy on the page, and the last is for the disc itself.
void GasSolver::plan_across_edges(const Flyer& flyer, double now) {
  const DuoBox box = flyer.swept(now, duration_).widened_by(proxy_grid_.longest());
  if (larger_of(box.high - box.low - duo(flock_.wrapping.tile())) < 0) {
    flock_.wrapping.for_each_copy(box, [&](Duo shift) {
      if (vec2(shift) != Vec2{}) plan_copy(flyer, shift, now);
    });
  } else {
    is_plain_ = false;  // It no longer fits the tile, and could have more than four copies.
  }
  plan_copy(flyer, Duo{}, now);
}

void GasSolver::plan_copy(Flyer flyer, Duo shift, double now) {
  flyer.position += shift;
  proxy_grid_.plan(flyer, flyer, flyer.swept(now, duration_), now);
}

void GasSolver::play_round(std::span<const Rebound> round) {
  if (round.empty()) return;
  end_of_round_ = round.back().date.time;
  const ProxyGrid::Lead* lead = proxy_grid_.leads().data();
  const ProxyGrid::Lead* const end_of_leads = lead + proxy_grid_.leads().size();
  std::size_t played = 0;
  for (; played < round.size(); ++played) {
    const Date& date = round[played].date;
    if (date.time > end_of_round_ || is_void(date)) break;
    let_happen(round[played]);
    const auto [end_of_searches, is_near_scenery] = outlooks_[played];
    for (; lead != end_of_leads && lead->search < end_of_searches; ++lead) predict_pair(*lead);
    if (is_near_scenery) date.for_each_disc([&](std::uint32_t disc) { predict_landfall(disc); });
  }
  for (const Rebound& unplayed : round.subspan(played)) {
    unplayed.date.for_each_disc(
        [&](std::uint32_t disc) { proxy_grid_.update_proxy(flock_.flyers[disc]); });
    queue_.push(unplayed.date);
  }
}

[[gnu::always_inline]] inline void GasSolver::report(const Rebound& rebound, Duo point) {
  GasTally& tally = task_->tally;
  if (rebound.is_lossy()) {
    tally.lost_in_impacts += rebound.loss();
    if (rebound.material.friction > 0) tally.lost_to_friction += rebound.heat;
  }
  Duo place = point + duo(gravity_) * (square(now_) / 2);
  if (flock_.wrapping.is_on()) {
    place += duo(flock_.wrapping.way_home(vec2(place)));
    const double distance = rebound.discs[0].radius + rebound.discs[1].radius;
    if (!rebound.date.is_with_surface()) tally.virial += rebound.impulse * distance / 2;
  }
  const auto fill = [&](Impact& impact) {
    impact.a.body = rebound.discs[0].id;
    if (rebound.date.is_with_surface()) {
      impact.b = task_->static_grid->scenery()[rebound.date.surface].target;
      if (impact.b.kind == Target::Kind::kBounds) tally.bounds_impulse += rebound.impulse;
    } else {
      impact.b.body = rebound.discs[1].id;
    }
    impact.time = start_time_ + now_;
    impact.point = vec2(place);
    impact.normal = vec2(rebound.normal);
    impact.impulse = rebound.impulse;
    impact.speed = rebound.speed;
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

[[gnu::always_inline]] inline void GasSolver::let_happen(const Rebound& rebound) {
  const Date& date = rebound.date;
  if (date.time - now_ > kSameTime * duration_) impacts_before_now_ = impacts_;
  now_ = date.time;
  last_ = date;
  ++impacts_;

  Border& border = task_->border;
  Flyer& a = flock_.flyers[date.a];
  Flyer& b = flock_.flyers[date.b];
  if (border.has_neighbours()) {
    border.vouch(a, flock_.owns(date.a), now_);
    if (!date.is_with_surface()) border.vouch(b, flock_.owns(date.b), now_);
  }
  const Duo point = a.position_at(now_) - rebound.normal * a.radius;
  if (border.owns(point)) report(rebound, point);
  a.take_path_of(rebound.discs[0], impacts_);
  b.take_path_of(rebound.discs[1], impacts_);
  if (rebound.is_lossy() && !rebound.scuff(flock_, gravity_, duration_)) is_plain_ = false;
}

}  // namespace carom
