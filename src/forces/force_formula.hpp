#pragma once

#include <carom/forces.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"
#include "state/forces.hpp"

namespace carom {

/// The formulas of a FormulaDef, ready to be evaluated.
class ForceFormula {
 public:
  struct Arguments {
    Vec2 position;
    Vec2 velocity;
    double time = 0;
    double mass = 0;
    double charge = 0;
  };
  struct Uses {
    bool position = false;
    bool velocity = false;
    bool time = false;
  };

  /// Throws `Error` for a bad definition.
  explicit ForceFormula(const FormulaDef& def);

  /// Whether formulas have it as an argument, so that it cannot name a parameter.
  static bool is_reserved(std::string_view name);

  /// It may be infinite or NaN.
  [[nodiscard]] Vec2 force_at(const Arguments& arguments) const;
  /// For one that has_potential(). It is 0 where it is not finite.
  [[nodiscard]] double potential_at(const Arguments& arguments) const;

  [[nodiscard]] bool has_potential() const { return terms_.size() == 1; }
  [[nodiscard]] Uses uses() const { return uses_; }
  /// Of one evaluation, in the units of a Budget.
  [[nodiscard]] std::uint64_t work() const;
  /// The warning for a force that is not finite.
  [[nodiscard]] const std::string& complaint() const { return complaint_; }

 private:
  static constexpr std::array<std::string_view, 7> kNames{"x", "y", "vx", "vy", "t", "m", "q"};

  struct Term {
    Formula formula;
    std::vector<std::size_t> names;  // For each of its variables, the place in kNames.
  };

  void add_term(const std::string& text, const std::string& field, const NamedNumbers& parameters);
  template <typename Number>
  static Number evaluate(const Term& term, const Arguments& arguments, Number x, Number y);

  std::vector<Term> terms_;  // The two of a force, or the potential.
  Uses uses_;
  std::string complaint_;
};

/// Whether the ledger holds it as a potential. Otherwise its work is booked.
inline bool is_conservative(const FormulaForce& force) {
  return force.compiled->has_potential() && !force.compiled->uses().time && !force.region;
}

/// Whether it may be a drag, under which even elastic bounces must be let come to rest.
inline bool may_resist(const FormulaForce& force) { return force.compiled->uses().velocity; }

}  // namespace carom
