#include "formula/functions.hpp"

#include "base/exponential.hpp"
#include "base/trigonometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace carom::formula {
namespace {

using Real = double;

constexpr Real kNotANumber = std::numeric_limits<Real>::quiet_NaN();

/// A comparison with what is not a number is neither true nor false.
Real verdict(bool is_so, Real a, Real b) {
  return std::isunordered(a, b) ? kNotANumber : static_cast<Real>(is_so);
}
Real either(bool takes_first, Real a, Real b) {
  if (std::isunordered(a, b)) return kNotANumber;
  return takes_first ? a : b;
}

Real one(Real /*a*/, Real /*b*/) { return 1; }
Real minus_one(Real /*a*/, Real /*b*/) { return -1; }
Real signum(Real a, Real /*b*/) { return a == 0 ? 0 : verdict(true, a, a) * std::copysign(1.0, a); }

Real sine(Real a, Real /*b*/) { return unit(a).y; }
Real cosine(Real a, Real /*b*/) { return unit(a).x; }
Real arctangent(Real rise, Real run) {
  if (std::isinf(rise) && std::isfinite(run)) return std::copysign(std::numbers::pi / 2, rise);
  return angle_of({run, rise});
}
/// Of a right triangle whose hypotenuse is 1.
Real other_side(Real side) { return std::sqrt((1 - side) * (1 + side)); }

Real natural_exponential(Real a, Real /*b*/) { return exponential(a); }
Real hyperbolic_sine(Real a, Real /*b*/) {
  return (exponential_less_one(a) - exponential_less_one(-a)) / 2;
}
Real hyperbolic_cosine(Real a, Real /*b*/) { return (exponential(a) + exponential(-a)) / 2; }
Real hyperbolic_tangent(Real a, Real /*b*/) {
  const Real decay = exponential_less_one(-2 * std::abs(a));
  return std::copysign(-decay / (decay + 2), a);
}

Real natural_logarithm(Real a, Real /*b*/) { return logarithm(a); }
Real reciprocal(Real a, Real /*b*/) { return 1 / a; }
/// That of a whole power of the base is whole.
Real logarithm_to(Real base, Real value) {
  const Real near = logarithm(value) / logarithm(base);
  return raised(base, std::round(near)) == value ? std::round(near) : near;
}

Real cube_root(Real a, Real /*b*/) {
  const Real near = std::copysign(raised(std::abs(a), 1.0 / 3), a);
  return std::isnormal(a) ? near + (a / (near * near) - near) / 3 : near;
}
Real hypotenuse(Real a, Real b) { return std::sqrt(a * a + b * b); }
Real share_of_hypotenuse(Real a, Real b) { return a == 0 ? 0 : a / hypotenuse(a, b); }
Real power_by_base(Real a, Real b) { return b == 0 ? 0 : b * raised(a, b - 1); }
Real power_by_exponent(Real a, Real b) { return a == 0 ? 0 : raised(a, b) * logarithm(a); }

// clang-format off
constexpr Function kFunctions[]{
    {"+", 2, [](Real a, Real b) { return a + b; }, one, one},
    {"-", 2, [](Real a, Real b) { return a - b; }, one, minus_one},
    {"*", 2, [](Real a, Real b) { return a * b; },
     [](Real, Real b) { return b; }, [](Real a, Real) { return a; }},
    {"/", 2, [](Real a, Real b) { return a / b; },
     [](Real, Real b) { return 1 / b; }, [](Real a, Real b) { return -a / b / b; }},
    {"^", 2, raised, power_by_base, power_by_exponent},
    {"(-)", 1, [](Real a, Real) { return -a; }, minus_one},

    {"<", 2, [](Real a, Real b) { return verdict(a < b, a, b); }},
    {"<=", 2, [](Real a, Real b) { return verdict(a <= b, a, b); }},
    {">", 2, [](Real a, Real b) { return verdict(a > b, a, b); }},
    {">=", 2, [](Real a, Real b) { return verdict(a >= b, a, b); }},
    {"==", 2, [](Real a, Real b) { return verdict(a == b, a, b); }},
    {"!=", 2, [](Real a, Real b) { return verdict(a != b, a, b); }},
    {"&&", 2, [](Real a, Real b) { return static_cast<Real>(is_true(a) && is_true(b)); }},
    {"||", 2, [](Real a, Real b) { return static_cast<Real>(is_true(a) || is_true(b)); }},
    {"!", 1, [](Real a, Real) { return verdict(a == 0, a, a); }},

    {"sin", 1, sine, cosine},
    {"cos", 1, cosine, [](Real a, Real) { return -unit(a).y; }},
    {"tan", 1, [](Real a, Real) { return unit(a).y / unit(a).x; },
     [](Real a, Real) { return raised(unit(a).x, -2); }},
    {"asin", 1, [](Real a, Real) { return arctangent(a, other_side(a)); },
     [](Real a, Real) { return 1 / other_side(a); }},
    {"acos", 1, [](Real a, Real) { return arctangent(other_side(a), a); },
     [](Real a, Real) { return -1 / other_side(a); }},
    {"atan", 1, [](Real a, Real) { return arctangent(a, 1); },
     [](Real a, Real) { return 1 / (1 + a * a); }},
    {"atan2", 2, arctangent, [](Real a, Real b) { return b / (a * a + b * b); },
     [](Real a, Real b) { return -a / (a * a + b * b); }},

    {"exp", 1, natural_exponential, natural_exponential},
    {"sinh", 1, hyperbolic_sine, hyperbolic_cosine},
    {"cosh", 1, hyperbolic_cosine, hyperbolic_sine},
    {"tanh", 1, hyperbolic_tangent,
     [](Real a, Real b) { return raised(hyperbolic_cosine(a, b), -2); }},
    {"ln", 1, natural_logarithm, reciprocal},
    {"log", 1, natural_logarithm, reciprocal},
    {"log10", 1, [](Real a, Real) { return logarithm_to(10, a); },
     [](Real a, Real) { return std::numbers::log10e / a; }},
    {"log2", 1, [](Real a, Real) { return logarithm_to(2, a); },
     [](Real a, Real) { return std::numbers::log2e / a; }},

    {"pow", 2, raised, power_by_base, power_by_exponent},
    {"sqrt", 1, [](Real a, Real) { return std::sqrt(a); },
     [](Real a, Real) { return 0.5 / std::sqrt(a); }},
    {"cbrt", 1, cube_root, [](Real a, Real b) { return raised(cube_root(a, b), -2) / 3; }},
    {"hypot", 2, hypotenuse, share_of_hypotenuse,
     [](Real a, Real b) { return share_of_hypotenuse(b, a); }},

    {"abs", 1, [](Real a, Real) { return std::abs(a); }, signum},
    {"sign", 1, signum},
    {"floor", 1, [](Real a, Real) { return std::floor(a); }},
    {"ceil", 1, [](Real a, Real) { return std::ceil(a); }},
    {"round", 1, [](Real a, Real) { return std::round(a); }},
    {"mod", 2, [](Real a, Real b) { return a - b * std::floor(a / b); }, one,
     [](Real a, Real b) { return -std::floor(a / b); }},
    {"min", 2, [](Real a, Real b) { return either(a <= b, a, b); },
     [](Real a, Real b) { return verdict(a <= b, a, b); },
     [](Real a, Real b) { return verdict(a > b, a, b); }},
    {"max", 2, [](Real a, Real b) { return either(a >= b, a, b); },
     [](Real a, Real b) { return verdict(a >= b, a, b); },
     [](Real a, Real b) { return verdict(a < b, a, b); }},
    {"if", 3},  // It has no rule, since only one of its branches is evaluated.
};
// clang-format on

}  // namespace

std::span<const Function> functions() { return kFunctions; }

const Function* find_function(std::string_view name) {
  const Function* found = std::ranges::find(kFunctions, name, &Function::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace carom::formula
