// The packer, which tools/bundle.js runs. It checks every index, so the unpacker need not.
#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "builder.hpp"
#include "coder.hpp"
#include "splitter.hpp"

extern "C" {
[[clang::import_module("host"), clang::import_name("refuse")]] void host_refuse(
    const char* expected, std::size_t size);
[[clang::import_module("host"), clang::import_name("deliver")]] void host_deliver(const void* bytes,
                                                                                  std::size_t size);
}

namespace carom::packing {
namespace {

struct Writer {
  std::vector<Byte> bytes;

  static bool bit(Word /*middle*/, bool known) { return known; }
  void shift(Word byte) { bytes.push_back(static_cast<Byte>(byte)); }
};

std::vector<Byte> original;
std::vector<Word> fields;
Word fields_taken;
std::array<std::array<Word, 256>, kRoles> counts;
std::unique_ptr<Coder<Writer>> coder;  ///< The first pass has none, and only counts.

std::vector<Byte> build() {
  fields_taken = 0;
  const auto builder = std::make_unique<Builder>();
  builder->build();
  require(fields_taken == fields.size(), "code that splitter and builder read alike");
  return {builder->module().begin(), builder->module().end()};
}

std::array<Degrees, kRoles> degrees_of_counts() {
  std::array<Degrees, kRoles> degrees;
  for (Word role = 0; role < kRoles; ++role) {
    for (Word byte = 0; byte < 256; ++byte) {
      const Word least = byte < 2 ? 1 : 0;  // A tree needs two leaves.
      degrees[role][byte] = static_cast<Byte>(std::bit_width(counts[role][byte] + least));
    }
  }
  return degrees;
}

}  // namespace

void require(bool condition, const char* expected) {
  if (!condition) host_refuse(expected, std::strlen(expected));
}

Word take_known_field() { return fields[fields_taken++]; }

Word code_field(Role role, const Hints& hints, Word known) {
  if (coder) return coder->code(role, hints, known);
  require(is_number(role) || known < 256, "fewer than 256 signatures, and of nested blocks");
  ++counts[role][first_symbol(role, known)];
  return known;
}

[[clang::export_name("input")]] void* input(Word size) {
  original.resize(size);
  return original.data();
}

/// Delivers the module that the unpacker should build, and then the bytes to build it from.
[[clang::export_name("run")]] void run() {
  fields = Splitter().split({original});
  const std::vector<Byte> module = build();
  host_deliver(module.data(), module.size());

  std::array<Degrees, kRoles> degrees = degrees_of_counts();
  coder = std::make_unique<Coder<Writer>>();
  coder->start(degrees);
  build();
  coder->side.shift(coder->last_byte());
  host_deliver(coder->side.bytes.data(), coder->side.bytes.size());
}

}  // namespace carom::packing
