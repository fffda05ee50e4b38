// The unpacker, which src/unpack.ts runs.
#include "builder.hpp"
#include "coder.hpp"

namespace carom::packing {
namespace {

std::array<Byte, 1U << 19U> packed;

struct Reader {
  Word window;
  Word used;

  [[nodiscard]] bool bit(Word middle, bool /*known*/) const { return window <= middle; }
  void shift(Word /*byte*/) { window = window << 8U | packed[used++]; }
};

Coder<Reader> coder;
Builder builder;

}  // namespace

Word take_known_field() { return 0; }

Word code_field(Role role, const Hints& hints, Word /*known*/) {
  return coder.code(role, hints, 0);
}

[[clang::export_name("input")]] void* input() { return packed.data(); }
[[clang::export_name("output")]] const void* output() { return builder.module().begin(); }

/// Returns the size of the output.
[[clang::export_name("run")]] Word run() {
  while (coder.side.used < sizeof(Word)) coder.side.shift(0);
  std::array<Degrees, kRoles> degrees{};
  coder.start(degrees);
  builder.build();
  return builder.module().size();
}

}  // namespace carom::packing
