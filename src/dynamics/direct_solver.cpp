#include "dynamics/direct_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/assert.hpp"

namespace carom {
namespace {

// Rows may say the same thing twice, as four legs of a table do. Adding this share to the diagonal
// keeps the matrix definite, and the next iteration takes out the error that it makes.
constexpr double kShift = 1e-11;
// Among redundant contacts a step may then be huge, and reach a bound at once. After that they are
// damped by this much, and by a tenth as much in each further iteration (Levenberg and Marquardt).
constexpr double kDampingShift = 1e-2;
constexpr double kShiftDecay = 0.1;
// In a pile, friction rows also contradict each other a little. With less than this, each step
// would drive some to their bounds, and the next bring them back.
constexpr double kFrictionShift = 1e-3;
// How often one iteration may drop rows that reach a bound, and factor anew.
constexpr int kMostDrops = 3;
// Multiplications in one factorization. Denser rows are only swept.
constexpr std::uint64_t kMostFactorCost = 8'000'000;
constexpr std::uint64_t kMultiplicationsPerWork = 8;

}  // namespace

void DirectSolver::restart(Arena& arena) {
  bodies.restart(arena);
  factors_.restart(arena);
  terms_by_body_.restart(arena);
  ordering_.restart(arena);
  restart_all(arena, rows, is_active_, order_, by_place_, couplings_, step_, clamped_step_,
              response_);
  pattern_ = Pattern::kUnknown;
}

void DirectSolver::clear() {
  bodies.clear();
  rows.clear();
  pattern_ = Pattern::kUnknown;
}

void DirectSolver::set_impulse(std::size_t row, double impulse) {
  const double before = std::exchange(rows[row].impulse, impulse);
  if (impulse != before) bodies.push(rows[row], impulse - before, bodies.velocities);
}

void DirectSolver::warm_start() {
  CAROM_ASSERT(pattern_ == Pattern::kUnknown || is_active_.size() == rows.size());
  CAROM_ASSERT(rows.empty() || rows[0].friction == 0);
  is_active_.resize(rows.size(), false);
  is_factored_ = false;
  shift_ = kShift;
  was_damped_ = false;
  for (Row& row : rows) {
    bodies.weigh(row);
    if (row.impulse != 0) bodies.push(row, row.impulse, bodies.velocities);
  }
  work_ += rows.size();
}

void DirectSolver::take_back(std::span<const Twist> unconstrained) {
  std::ranges::copy(unconstrained, bodies.velocities.begin());
  for (Row& row : rows) row.impulse = 0;
}

// See gain_of_clamped_step().
bool DirectSolver::drop_bad_guess(std::span<const Twist> unconstrained) {
  double gain = 0;
  for (const Row& row : rows) {
    if (row.impulse == 0) continue;
    gain += row.impulse * (row.target - row.speed(unconstrained) + shortfall(row));
  }
  if (gain < 0) take_back(unconstrained);
  return gain < 0;
}

inline bool DirectSolver::is_within_bounds(std::size_t row) const {
  const auto [least, most] = bounds_of(rows, row);
  return least < rows[row].impulse && rows[row].impulse < most;
}

inline void DirectSolver::activate(std::size_t row, bool is_active) {
  if (std::exchange(is_active_[row], is_active) != is_active) is_factored_ = false;
}

void DirectSolver::set_shift(double shift) {
  if (std::exchange(shift_, shift) != shift) is_factored_ = false;
}

bool DirectSolver::is_solved() const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].is_near(relaxed_impulse(rows, row, bodies.velocities))) return false;
  }
  return true;
}

void DirectSolver::sweep(bool every_row) {
  // The factors do better for a row without bounds.
  const auto relax = [&](std::size_t index) {
    const Row& row = rows[index];
    if (row.least != -Row::kUnbounded || row.most != Row::kUnbounded || row.friction > 0 ||
        every_row || pattern_ == Pattern::kTooDense) {
      set_impulse(index, relaxed_impulse(rows, index, bodies.velocities));
    }
  };
  for (std::size_t index = 0; index < rows.size(); ++index) relax(index);
  for (std::size_t index = rows.size(); index-- > 0;) {
    if (rows[index].friction > 0) continue;  // It follows its normal, which sets its bounds.
    relax(index);
    for (std::size_t next = index + 1; next < rows.size() && rows[next].friction > 0; ++next)
      relax(next);
  }
  work_ += rows.size();
}

void DirectSolver::iterate() {
  sweep();
  if (is_solved()) return;
  for (std::size_t index = 0; index < rows.size(); ++index)
    activate(index, is_within_bounds(index));
  for (int drop = 0; drop <= kMostDrops && factor() && !minimize(); ++drop) {
    if (!std::exchange(was_damped_, true)) set_shift(kDampingShift);
  }
  set_shift(std::max(shift_ * kShiftDecay, kShift));
}

void DirectSolver::solve(int most_iterations) {
  for (int iteration = 0; !is_solved(); ++iteration) {
    if (iteration == most_iterations) {
      sweep();
      return;
    }
    iterate();
  }
}

bool DirectSolver::find_order() {
  order_.resize(rows.size());
  std::iota(order_.begin(), order_.end(), 0U);
  if (is_ordered) return true;
  ordering_.begin(bodies.count());
  for (const Row& row : rows) {
    MinimumDegree::Bodies free;
    free.fill(MinimumDegree::kNoBody);
    std::ranges::transform(row.terms(), free.begin(), [&](const Row::Term& term) {
      return bodies.all[term.body].is_free() ? term.body : MinimumDegree::kNoBody;
    });
    ordering_.add_row(free);
  }
  return ordering_.find(kMostFactorCost, order_);
}

DirectSolver::Pattern DirectSolver::find_pattern() {
  constexpr auto kTerms = static_cast<std::uint32_t>(Row{}.all_terms.size());
  if (!find_order()) return Pattern::kTooDense;
  couplings_.clear();
  terms_by_body_.clear();
  factors_.clear();
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    const Row& row = rows[order_[place]];
    for (std::uint32_t term = 0; term < row.term_count; ++term) {
      const std::uint32_t body = row.all_terms[term].body;
      if (!bodies.all[body].is_free()) continue;
      terms_by_body_.for_each(body, [&](std::uint32_t other) {
        couplings_.push_back({place, other / kTerms, term, other % kTerms});
        factors_.add_entry(other / kTerms);
      });
      terms_by_body_.add(body, place * kTerms + term);
    }
    factors_.end_row();
    if (factors_.factor_cost() > kMostFactorCost) return Pattern::kTooDense;
  }
  factors_.end_pattern();
  work_ += factors_.solve_cost();
  return Pattern::kFound;
}

/// Of J·M⁻¹·Jᵀ plus the compliances, for the rows that are now active. Returns whether it can.
bool DirectSolver::factor() {
  if (pattern_ == Pattern::kUnknown) pattern_ = find_pattern();
  if (pattern_ == Pattern::kTooDense) return false;
  if (std::exchange(is_factored_, true)) return true;

  const Coupling* next = couplings_.begin();
  factors_.factor([&](std::uint32_t place, std::span<double> entries) {
    const std::uint32_t row = order_[place];
    const bool is_active = is_active_[row];
    for (; next != couplings_.end() && next->place == place; ++next) {
      if (!is_active) continue;
      const auto& [body, jacobian] = rows[row].all_terms[next->term];
      const Row::Term& earlier = rows[order_[next->earlier_place]].all_terms[next->earlier_term];
      entries[next->earlier_place] += dot(earlier.jacobian, bodies.all[body].response_to(jacobian));
    }
    const double shift = rows[row].least == 0 ? shift_ : kShift;
    return is_active
               ? rows[row].inverse_mass * (1 + (rows[row].friction > 0 ? kFrictionShift : shift))
               : 0;
  });
  work_ += rows.size() + factors_.factor_cost() / kMultiplicationsPerWork;
  return true;
}

/// From changes in the active rows' speeds to the impulses that make them.
void DirectSolver::substitute(std::span<double> by_row) {
  by_place_.resize(rows.size());
  for (std::size_t place = 0; place < rows.size(); ++place)
    by_place_[place] = by_row[order_[place]];
  factors_.solve(by_place_);
  for (std::size_t place = 0; place < rows.size(); ++place)
    by_row[order_[place]] = by_place_[place];
  work_ += 2 * rows.size() + factors_.solve_cost() / kMultiplicationsPerWork;
}

/// Moves the active rows toward their joint solution. Returns false if some reached a bound first.
bool DirectSolver::minimize() {
  step_.resize(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index)
    step_[index] = is_active_[index] ? shortfall(rows[index]) : 0;
  substitute(step_);

  double share = 1;  // Of the step, up to the first bound.
  std::size_t first_at_bound = rows.size();
  clamped_step_.resize(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto [least, most] = bounds_of(rows, index);
    const double impulse = rows[index].impulse;
    const double step = step_[index];
    clamped_step_[index] =
        step == 0 ? 0 : std::min(std::max(step, least - impulse), most - impulse);
    if (std::abs(clamped_step_[index]) < share * std::abs(step)) {
      share = clamped_step_[index] / step;
      first_at_bound = index;
    }
  }

  // Stopping there is sure to gain, but drops only one row. Going on with each row clamped drops
  // all that would pass, as when a chain lifts off a floor, and is taken if it gains more.
  bool clamps = false;
  if (share < 1) {
    double slope = 0;
    for (std::size_t index = 0; index < rows.size(); ++index)
      slope += step_[index] * shortfall(rows[index]);
    clamps = gain_of_clamped_step() > slope * share * (1 - share / 2);
  }
  // Backward, so that a friction row still has the bounds that its step was made for.
  for (std::size_t index = rows.size(); index-- > 0;) {
    if (step_[index] == 0) continue;
    const auto [least, most] = bounds_of(rows, index);
    const double step = step_[index] * (clamps || index == first_at_bound ? 1 : share);
    set_impulse(index, std::min(std::max(rows[index].impulse + step, least), most));
    if (!is_within_bounds(index)) activate(index, false);
  }
  if (share == 1) return true;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!is_within_bounds(index)) activate(index, false);  // Friction, whose normal has eased.
  }
  return false;
}

/// The rows' solution is the lowest point of ½·λ·(J·M⁻¹·Jᵀ + compliance)·λ + λ·(J·v₀ − target).
/// This is how much lower the clamped step leads.
double DirectSolver::gain_of_clamped_step() {
  const std::span<const Twist> response = response_to(clamped_step_);
  double gain = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Row& row = rows[index];
    const double step = clamped_step_[index];
    gain += step * (shortfall(row) - (row.speed(response) + row.compliance * step) / 2);
  }
  return gain;
}

std::span<const Twist> DirectSolver::response_to(std::span<const double> impulses) {
  response_.clear();
  response_.resize(bodies.count(), {});
  for (std::size_t index = 0; index < rows.size(); ++index)
    bodies.push(rows[index], impulses[index], response_);
  return response_;
}

std::span<const Twist> DirectSolver::respond(std::span<double> changes) {
  CAROM_ASSERT(changes.size() == rows.size());
  set_shift(kShift);
  for (std::size_t index = 0; index < rows.size(); ++index)
    activate(index, is_within_bounds(index));
  if (factor()) {
    substitute(changes);
  } else {
    std::ranges::fill(changes, 0);
  }
  return response_to(changes);
}

}  // namespace carom
