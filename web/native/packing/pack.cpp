#include <cstddef>

#include "codec.hpp"

namespace carom::packing {
namespace {

Codec codec;

Word read_leb128(Word& at) {
  Word number = 0;
  for (Word shift = 0;; shift += 7) {
    const Word byte = codec.module[at++];
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number;
  }
}

void find_code(Packed& packed) {
  constexpr Word kHeader = 8;
  constexpr Word kCodeSection = 10;
  for (Word at = kHeader; at < packed.size;) {
    const Word section = codec.module[at++];
    const Word size = read_leb128(at);
    if (section == kCodeSection) {
      packed.code_begin = at;
      packed.code_end = at + size;
    }
    at += size;
  }
}

void count_bytes(Packed& packed) {
  std::array<std::array<Word, 256>, 2> counts{};
  Instruction instruction{};
  for (Word at = 0; at < packed.size; ++at) {
    const std::uint8_t byte = codec.module[at];
    const Word code = packed.in_code(at) && instruction.length == 0 ? 0 : 1;
    std::uint8_t& degree = packed.degrees[code][byte];
    if (++counts[code][byte] > weight_of(degree)) ++degree;
    if (packed.in_code(at)) instruction.take(byte);
  }
}

bool leads_to(const Huffman& code, Word node, Word leaf) {
  if (node >= Huffman::kLeaves) return node == leaf;
  return leads_to(code, code.children[node][0], leaf) ||
         leads_to(code, code.children[node][1], leaf);
}

struct Writer {
  Word used = 0;

  static Word bit(Word /*middle*/, const Huffman& code, Word node, Word at) {
    return leads_to(code, code.children[node][0], Huffman::kLeaves + codec.module[at]) ? 0 : 1;
  }
  void shift(Word byte) { codec.packed.stream[used++] = static_cast<std::uint8_t>(byte); }
};

}  // namespace

[[clang::export_name("input")]] void* input() { return codec.module.data(); }
[[clang::export_name("output")]] void* output() { return &codec.packed; }

/// Takes the size of the input, and returns that of the output.
[[clang::export_name("run")]] Word run(Word size) {
  codec.packed.size = size;
  find_code(codec.packed);
  count_bytes(codec.packed);
  Writer writer;
  codec.run(writer);
  writer.shift((codec.low >> 24U) + 1);  // With zeros after it, this lies inside the interval.
  return offsetof(Packed, stream) + writer.used;
}

}  // namespace carom::packing
