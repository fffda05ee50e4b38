#pragma once

#include <carom/builders.hpp>

#include <cstdint>

namespace carom {

struct ClothSize {
  std::uint64_t nodes = 0;
  std::uint64_t links = 0;
};

/// Throws if its columns or its rows are out of range.
ClothSize size_of(const ClothDef& def);

}  // namespace carom
