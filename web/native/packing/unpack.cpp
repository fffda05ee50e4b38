#include "codec.hpp"

namespace carom::packing {
namespace {

Codec codec;

struct Reader {
  Word window = 0;
  Word used = 0;

  [[nodiscard]] Word bit(Word middle, const Huffman& /*code*/, Word /*node*/, Word /*at*/) const {
    return window <= middle ? 1 : 0;
  }
  void shift(Word /*byte*/) { window = window << 8U | codec.packed.stream[used++]; }
};

}  // namespace

[[clang::export_name("input")]] void* input() { return &codec.packed; }
[[clang::export_name("output")]] void* output() { return codec.module.data(); }

/// Returns the size of the output.
[[clang::export_name("run")]] Word run() {
  Reader reader;
  while (reader.used < sizeof(reader.window)) reader.shift(0);
  codec.run(reader);
  return codec.packed.size;
}

}  // namespace carom::packing
