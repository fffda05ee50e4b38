#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// Gives each pair its entry of `seats`, block × kSeats + lane, so that no two in a block share a
/// body. It colours them greedily, and gives each colour its own blocks. Returns how many blocks.
///
/// `slots_of(pair)` gives its two slots, for which `colors_used` must start at 0.
template <std::size_t kSeats, typename SlotsOf>
std::size_t color_pairs(const SlotsOf& slots_of, std::span<std::uint64_t> colors_used,
                        std::span<std::uint32_t> seats) {
  // The bits in a mask. A giant's pairs beyond this many get a block each.
  constexpr std::uint32_t kColors = 64;
  std::array<std::uint32_t, kColors + 1> next_seat{};
  const auto seats_for = [](std::uint32_t color) {
    return color < kColors ? 1U : std::uint32_t{kSeats};
  };

  for (std::size_t pair = 0; pair < seats.size(); ++pair) {
    const auto [a, b] = slots_of(pair);
    const auto color = static_cast<std::uint32_t>(std::countr_one(colors_used[a] | colors_used[b]));
    const std::uint64_t bit = color < kColors ? std::uint64_t{1} << color : 0;
    colors_used[a] |= bit;
    colors_used[b] |= bit;
    seats[pair] = color;
    next_seat[color] += seats_for(color);
  }

  std::size_t blocks = 0;
  for (std::uint32_t& seat : next_seat) {
    const std::size_t first_block = blocks;
    blocks += (seat + kSeats - 1) / kSeats;
    seat = static_cast<std::uint32_t>(first_block * kSeats);
  }
  for (std::uint32_t& seat : seats) {
    const std::uint32_t color = seat;
    seat = next_seat[color];
    next_seat[color] += seats_for(color);
  }
  return blocks;
}

}  // namespace carom
