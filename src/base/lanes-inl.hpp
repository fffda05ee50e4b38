// A small vocabulary of vector operations on doubles. Like every Highway "-inl" header, it is
// included once for each target.
#if defined(CAROM_BASE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BASE_LANES_INL
#undef CAROM_BASE_LANES_INL
#else
#define CAROM_BASE_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/vec2.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 4>;
using Vector = hn::Vec<Doubles>;
constexpr std::size_t kWidth = hn::MaxLanes(Doubles{});

HWY_INLINE Vector all(double value) { return hn::Set(Doubles{}, value); }
HWY_INLINE Vector load(const double* from) { return hn::LoadU(Doubles{}, from); }
HWY_INLINE void store(Vector value, double* to) { hn::StoreU(value, Doubles{}, to); }
HWY_INLINE void add_to(double* sum, Vector value) { store(load(sum) + value, sum); }

using Lanes = std::array<double, kWidth>;

HWY_INLINE Lanes lanes_of(Vector value) {
  Lanes lanes{};
  store(value, lanes.data());
  return lanes;
}

// Not Min and Max, whose choice between 0 and -0 depends on the target.
template <typename Any>
HWY_INLINE Any lesser(Any a, Any b) {
#if (HWY_ARCH_X86 || HWY_ARCH_WASM) && HWY_TARGET < HWY_EMU128
  return hn::Min(a, b);  // There, it is this very choice.
#else
  return hn::IfThenElse(a < b, a, b);
#endif
}
template <typename Any>
HWY_INLINE Any greater(Any a, Any b) {
#if (HWY_ARCH_X86 || HWY_ARCH_WASM) && HWY_TARGET < HWY_EMU128
  return hn::Max(a, b);
#else
  return hn::IfThenElse(a > b, a, b);
#endif
}

/// For up to 16 lanes.
template <typename Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  return bits[0] | unsigned{bits[1]} << 8U;
}
HWY_INLINE unsigned bits_of(hn::Mask<Doubles> mask) { return bits_of(Doubles{}, mask); }

/// A Vec2 in each lane.
struct Vectors {
  Vector x;
  Vector y;
};

HWY_INLINE Vectors all(Vec2 value) { return {all(value.x), all(value.y)}; }
HWY_INLINE Vectors operator+(Vectors a, Vectors b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vectors operator-(Vectors a, Vectors b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vectors operator*(Vectors a, Vector factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Vector dot(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y; }

// Gathers and scatters are made of plain loads and shuffles, which beat the gather instructions.
// A "pair" is an x and a y side by side.
#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Vector gather(const double* values, const std::uint32_t* at) {
  return load(values + *at);
}
HWY_INLINE void scatter(Vector value, double* values, const std::uint32_t* at) {
  store(value, values + *at);
}
template <typename PairIn>
HWY_INLINE Vectors gather_pairs(const PairIn& pair_in) {
  return {load(pair_in(0)), load(pair_in(0) + 1)};
}
template <typename PairIn>
HWY_INLINE void scatter_pairs(Vectors value, const PairIn& pair_in) {
  store(value.x, pair_in(0));
  store(value.y, pair_in(0) + 1);
}

#else

/// Joins the 128 bits that `part(lane)` gives for lanes `first` and, if there is one, `first + 2`.
template <typename Part, typename Tag = Doubles>
HWY_INLINE Vector join(std::size_t first, const Part& part) {
  if constexpr (hn::MaxLanes(Tag{}) == 2) {
    return part(first);
  } else {
    return hn::Combine(Tag{}, part(first + 2), part(first));
  }
}

HWY_INLINE Vector gather(const double* values, const std::uint32_t* at) {
  const hn::Full128<double> two;
  const auto part = [&](std::size_t lane) HWY_ATTR { return hn::Set(two, values[at[lane]]); };
  return hn::InterleaveLower(Doubles{}, join(0, part), join(1, part));
}

HWY_INLINE void scatter(Vector value, double* values, const std::uint32_t* at) {
  const Lanes lanes = lanes_of(value);
  for (std::size_t lane = 0; lane < kWidth; ++lane) values[at[lane]] = lanes[lane];
}

/// `pair_in(lane)` points to each lane's pair.
template <typename PairIn>
HWY_INLINE Vectors gather_pairs(const PairIn& pair_in) {
  const auto part = [&](std::size_t lane)
                        HWY_ATTR { return hn::LoadU(hn::Full128<double>{}, pair_in(lane)); };
  const Vector even = join(0, part);
  const Vector odd = join(1, part);
  return {hn::InterleaveLower(Doubles{}, even, odd), hn::InterleaveUpper(Doubles{}, even, odd)};
}

/// The reverse of join(), for pairs.
template <typename Joined, typename PairIn>
HWY_INLINE void split_pairs(Joined joined, std::size_t first, const PairIn& pair_in) {
  const hn::Full128<double> two;
  if constexpr (hn::MaxLanes(hn::DFromV<Joined>{}) == 2) {
    hn::StoreU(joined, two, pair_in(first));
  } else {
    hn::StoreU(hn::LowerHalf(two, joined), two, pair_in(first));
    hn::StoreU(hn::UpperHalf(two, joined), two, pair_in(first + 2));
  }
}

template <typename PairIn>
HWY_INLINE void scatter_pairs(Vectors value, const PairIn& pair_in) {
  split_pairs(hn::InterleaveLower(Doubles{}, value.x, value.y), 0, pair_in);
  split_pairs(hn::InterleaveUpper(Doubles{}, value.x, value.y), 1, pair_in);
}

#endif

HWY_INLINE Vectors gather_pairs(const double* pairs, const std::uint32_t* at) {
  return gather_pairs([&](std::size_t lane) { return pairs + std::size_t{2} * at[lane]; });
}

HWY_INLINE void scatter_pairs(Vectors value, double* pairs, const std::uint32_t* at) {
  scatter_pairs(value, [&](std::size_t lane) { return pairs + std::size_t{2} * at[lane]; });
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
