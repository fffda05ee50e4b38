// The loops over terms are unrolled, so that their tables fold into constants.
#include "forces/expansion.hpp"

#include <cmath>

#include "base/vec2.hpp"

namespace carom {
namespace {

constexpr std::size_t kDegree = 5;
constexpr std::size_t kTerms = Series{}.size();

/// The powers of x and y.
struct Term {
  std::size_t i = 0;
  std::size_t j = 0;
};

constexpr std::size_t place_of(std::size_t i, std::size_t j) {
  return (i + j) * (i + j + 1) / 2 + j;
}

constexpr auto kTerm = [] {
  std::array<Term, kTerms> terms{};
  for (std::size_t i = 0; i <= kDegree; ++i) {
    for (std::size_t j = 0; i + j <= kDegree; ++j) terms[place_of(i, j)] = {i, j};
  }
  return terms;
}();

/// The places of two terms, and that of their product.
struct Product {
  std::size_t first = 0;
  std::size_t second = 0;
  std::size_t both = 0;
};

constexpr auto kProducts = [] {
  std::array<Product, 126> products{};
  std::size_t count = 0;
  for (std::size_t first = 0; first < kTerms; ++first) {
    for (std::size_t second = 0; second < kTerms; ++second) {
      const Term both{kTerm[first].i + kTerm[second].i, kTerm[first].j + kTerm[second].j};
      if (both.i + both.j <= kDegree) products[count++] = {first, second, place_of(both.i, both.j)};
    }
  }
  return products;
}();

/// offsetᵏ / k!
[[gnu::always_inline]] inline Series powers_of(Vec2 offset) {
  Series powers{1};
#pragma GCC unroll 32
  for (std::size_t place = 1; place < kTerms; ++place) {
    const auto [i, j] = kTerm[place];
    powers[place] = i > 0 ? powers[place_of(i - 1, j)] * offset.x * (1 / static_cast<double>(i))
                          : powers[place_of(i, j - 1)] * offset.y * (1 / static_cast<double>(j));
  }
  return powers;
}

/// Of 1/r, by the recurrence of Legendre's polynomials. Softening only changes r.
Series derivatives_at(Vec2 offset, double softening_squared) {
  const double per_square = 1 / (length_squared(offset) + softening_squared);
  Series out{std::sqrt(per_square)};
#pragma GCC unroll 32
  for (std::size_t place = 1; place < kTerms; ++place) {
    const auto [i, j] = kTerm[place];
    const auto degree = static_cast<double>(i + j);
    const double once = 2 - 1 / degree;
    const double twice = 1 - 1 / degree;
    double sum = 0;
    if (i > 0) sum += once * static_cast<double>(i) * offset.x * out[place_of(i - 1, j)];
    if (j > 0) sum += once * static_cast<double>(j) * offset.y * out[place_of(i, j - 1)];
    if (i > 1) sum += twice * static_cast<double>(i * (i - 1)) * out[place_of(i - 2, j)];
    if (j > 1) sum += twice * static_cast<double>(j * (j - 1)) * out[place_of(i, j - 2)];
    out[place] = -sum * per_square;
  }
  return out;
}

/// Adds to each derivative the higher `derivatives` that it is shifted to by `powers`.
void add_shifted(const Series& derivatives, const Series& powers, Series& out) {
  Series sum = out;
#pragma GCC unroll 128
  for (const auto& [first, second, both] : kProducts)
    sum[first] += derivatives[both] * powers[second];
  out = sum;
}

}  // namespace

void Expansion::add_mass(double strength, Vec2 offset) {
  const Series powers = powers_of(-offset);
  for (std::size_t place = 0; place < kTerms; ++place) moments[place] += strength * powers[place];
}

void Expansion::gather_from(const Expansion& part, Vec2 offset) {
  const Series powers = powers_of(-offset);
  Series sum = moments;
#pragma GCC unroll 128
  for (const auto& [first, second, both] : kProducts)
    sum[both] += part.moments[first] * powers[second];
  moments = sum;
}

void Expansion::hand_down_to(Expansion& part, Vec2 offset) const {
  add_shifted(field, powers_of(offset), part.field);
}

void Expansion::exchange_with(Expansion& other, Vec2 offset, double softening_squared) {
  Series derivatives = derivatives_at(offset, softening_squared);
  add_shifted(derivatives, moments, other.field);
#pragma GCC unroll 32
  for (std::size_t place = 1; place < kTerms; ++place) {
    if ((kTerm[place].i + kTerm[place].j) % 2 == 1) derivatives[place] = -derivatives[place];
  }
  add_shifted(derivatives, other.moments, field);
}

Vec2 Expansion::acceleration_at(Vec2 offset) const {
  const Series powers = powers_of(offset);
  Vec2 sum;
#pragma GCC unroll 32
  for (std::size_t place = 0; place < place_of(kDegree, 0); ++place) {
    const auto [i, j] = kTerm[place];
    sum += Vec2{field[place_of(i + 1, j)], field[place_of(i, j + 1)]} * powers[place];
  }
  return sum;
}

double Expansion::depth_at(Vec2 offset) const {
  const Series powers = powers_of(offset);
  double sum = 0;
  for (std::size_t place = 0; place < kTerms; ++place) sum += field[place] * powers[place];
  return sum;
}

}  // namespace carom
