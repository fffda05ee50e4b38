#include "laws.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace carom::fuzz;
  const std::string_view text = as_text(bytes, size);
  if (text.find("saved_run") == std::string_view::npos) return -1;  // It is the other's business.
  auto scene = read_or_refuse(text);
  if (!scene) return 0;
  // A saved run goes straight into the solver's arrays, so only a step shows that it is sound.
  scene->world.set_threads(1);
  scene->world.step();
  check_round_trip(*scene);
  return 0;
}
