// Vectors of floats, and records of four floats in their lanes. Like every Highway "-inl" header,
// it is included once for each target.
#if defined(CAROM_BASE_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BASE_QUADS_INL
#undef CAROM_BASE_QUADS_INL
#else
#define CAROM_BASE_QUADS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Singles = hn::Vec<Floats>;
constexpr std::size_t kFloatWidth = hn::MaxLanes(Floats{});

/// The four fields of the record in each lane.
struct Quads {
  Singles first, second, third, fourth;
};

// `record_in(lane)` points to each lane's record, which is aligned to its size.
#if HWY_TARGET == HWY_SCALAR

template <typename RecordIn>
HWY_INLINE Quads gather_quads(const RecordIn& record_in) {
  const auto field = [&](std::size_t at) { return hn::Load(Floats{}, record_in(0) + at); };
  return {field(0), field(1), field(2), field(3)};
}

template <typename RecordIn, typename OtherIn>
HWY_INLINE Quads gather_differences(const RecordIn& record_in, const OtherIn& other_in) {
  const Quads a = gather_quads(record_in);
  const Quads b = gather_quads(other_in);
  return {a.first - b.first, a.second - b.second, a.third - b.third, a.fourth - b.fourth};
}

template <typename RecordIn>
HWY_INLINE void scatter_quads(const Quads& quads, const RecordIn& record_in) {
  hn::Store(quads.first, Floats{}, record_in(0));
  hn::Store(quads.second, Floats{}, record_in(0) + 1);
  hn::Store(quads.third, Floats{}, record_in(0) + 2);
  hn::Store(quads.fourth, Floats{}, record_in(0) + 3);
}

#else

/// Within each 128 bits.
HWY_INLINE Quads transposed(const Quads& rows) {
  const Floats floats;
  const Singles even_low = hn::InterleaveLower(floats, rows.first, rows.third);
  const Singles odd_low = hn::InterleaveLower(floats, rows.second, rows.fourth);
  const Singles even_high = hn::InterleaveUpper(floats, rows.first, rows.third);
  const Singles odd_high = hn::InterleaveUpper(floats, rows.second, rows.fourth);
  return {hn::InterleaveLower(floats, even_low, odd_low),
          hn::InterleaveUpper(floats, even_low, odd_low),
          hn::InterleaveLower(floats, even_high, odd_high),
          hn::InterleaveUpper(floats, even_high, odd_high)};
}

/// The records of `lane`, and of every fourth lane after it.
template <typename RecordIn, typename Tag = Floats>
HWY_INLINE hn::Vec<Tag> load_records(std::size_t lane, const RecordIn& record_in) {
  constexpr std::size_t kLanes = hn::MaxLanes(Tag{});
  if constexpr (kLanes == 4) {
    return hn::Load(Tag{}, record_in(lane));
  } else {
    using Half = hn::Half<Tag>;
    return hn::Combine(Tag{}, load_records<RecordIn, Half>(lane + kLanes / 2, record_in),
                       load_records<RecordIn, Half>(lane, record_in));
  }
}

template <typename Records, typename RecordIn>
HWY_INLINE void store_records(Records records, std::size_t lane, const RecordIn& record_in) {
  const hn::DFromV<Records> tag;
  constexpr std::size_t kLanes = hn::MaxLanes(tag);
  if constexpr (kLanes == 4) {
    hn::Store(records, tag, record_in(lane));
  } else {
    const hn::Half<decltype(tag)> half;
    store_records(hn::LowerHalf(half, records), lane, record_in);
    store_records(hn::UpperHalf(half, records), lane + kLanes / 2, record_in);
  }
}

template <typename RecordIn>
HWY_INLINE Quads gather_quads(const RecordIn& record_in) {
  return transposed({load_records(0, record_in), load_records(1, record_in),
                     load_records(2, record_in), load_records(3, record_in)});
}

/// It takes half of the shuffles of two gathers.
template <typename RecordIn, typename OtherIn>
HWY_INLINE Quads gather_differences(const RecordIn& record_in, const OtherIn& other_in) {
  return transposed({load_records(0, record_in) - load_records(0, other_in),
                     load_records(1, record_in) - load_records(1, other_in),
                     load_records(2, record_in) - load_records(2, other_in),
                     load_records(3, record_in) - load_records(3, other_in)});
}

template <typename RecordIn>
HWY_INLINE void scatter_quads(const Quads& quads, const RecordIn& record_in) {
  const Quads rows = transposed(quads);
  store_records(rows.first, 0, record_in);
  store_records(rows.second, 1, record_in);
  store_records(rows.third, 2, record_in);
  store_records(rows.fourth, 3, record_in);
}

#endif

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
