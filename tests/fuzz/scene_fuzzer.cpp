#include <carom/limits.hpp>

#include "base/spelling.hpp"
#include "laws.hpp"
#include "scene/json5.hpp"

namespace carom::fuzz {
namespace {

/// Whether it asks for a crowd that is allowed, but would take long to build.
bool is_laborious(json5::Value value) {
  if (value.kind() == json5::Kind::kList) {
    for (const json5::Value item : value.items()) {
      if (is_laborious(item)) return true;
    }
  } else if (value.kind() == json5::Kind::kObject) {
    for (const json5::Member member : value.members()) {
      if (is_laborious(member.value)) return true;
      if (member.value.kind() != json5::Kind::kNumber) continue;
      const std::string key = member.name();
      const bool is_side = same_word(key, "columns") || same_word(key, "rows");
      const double count = is_side || same_word(key, "count") ? member.value.number() : 0;
      if (count > (is_side ? 12 : 100) && count <= limits::kMaxBodies) return true;
    }
  }
  return false;
}

bool is_laborious(std::string_view text) {
  try {
    return is_laborious(json5::Document("scene", text).root());
  } catch (const SceneError&) {
    return false;
  }
}

}  // namespace
}  // namespace carom::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace carom::fuzz;
  const std::string_view text = as_text(bytes, size);
  if (is_laborious(text)) return 0;
  if (const auto scene = read_or_refuse(text)) check_round_trip(*scene);
  return 0;
}
