// Any text is a path whose parts tile it, or is refused with a message that is safe to print.
#include <carom/error.hpp>

#include <stdexcept>
#include <string>

#include "../internal/tiling.hpp"
#include "laws.hpp"

namespace carom::fuzz {
namespace {

void build_or_refuse(const ShapeDef& shape) {
  try {
    const Solid solid = make_solid({&shape, 1}, 1);
    if (!(solid.mass > 0 && solid.unit_inertia > 0)) throw std::logic_error("it has no mass");
    const std::string_view breach = shape.rounding > 0 ? "" : tiling::breach_of(solid);
    if (!breach.empty()) throw std::logic_error(std::string(breach));
  } catch (const Error& error) {
    if (error.field() != "path" && error.field() != "rounding") throw;
    if (error.reason().find_first_of("\n\r\x1b") != std::string::npos) throw;
  }
}

}  // namespace
}  // namespace carom::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace carom;
  if (size == 0) return 0;
  fuzz::build_or_refuse({.path = std::string(fuzz::as_text(bytes, size)),
                         .fill_rule = size % 2 == 0 ? FillRule::kNonZero : FillRule::kEvenOdd,
                         .rounding = size % 3 == 0 ? 0.25 : 0});
  return 0;
}
