#include "gas/deal.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "gas/flyer.hpp"

namespace carom {
namespace {

constexpr std::size_t kRowsAhead = 64;  // To prefetch.

}  // namespace

void Deal::run(const State& state, const UniformGrid& grid, double halo, Workers& workers) {
  wrapping_ = Wrapping(state.settings);
  refit(cores_, grid.count());
  for (std::size_t patch = 0; patch < grid.count(); ++patch) {
    cores_[patch] = duo_box(grid.core_of(patch)).clipped_to(duo_box(wrapping_.area()));
  }
  workers.for_each(kPacks, state.bodies.rows(),
                   [&](std::size_t pack) { deal_pack(state, grid, halo, pack); });
}

void Deal::deal_pack(const State& state, UniformGrid grid, double halo, std::size_t pack) {
  const Bodies& bodies = state.bodies;
  if (hands_[pack].size() < grid.count()) hands_[pack].resize(grid.count());
  for (Hand& hand : hands_[pack]) {
    for (std::vector<std::uint32_t>* const rows : {&hand.own, &hand.halo}) {
      rows->clear();
      // As a gas mixes, every pack comes to deal every patch its share.
      make_room(*rows, bodies.rows() / grid.count() / kPacks);
    }
  }

  Hand* const hands = hands_[pack].data();
  const Motion* const motions = bodies.motion.data();
  // Reading every radius takes as long again, and only a giant needs it.
  const Matter* const matters = state.halo_widenings > 0 ? bodies.matter.data() : nullptr;
  const double duration = 1 / state.settings.rate;
  const std::size_t end = bodies.rows() * (pack + 1) / kPacks;

  // Bodies that were made one after another are often close, so the last owner is tried first.
  std::size_t owner = 0;
  DuoBox core = cores_[owner];
  std::vector<std::uint32_t>* own = &hands[owner].own;
  for (std::size_t row = bodies.rows() * pack / kPacks; row < end; ++row) {
    if (row + kRowsAhead < end) prefetch(motions[row + kRowsAhead]);
    const Duo position = duo(motions[row].position);
    Duo reach = magnitudes(duo(motions[row].velocity)) * duration + halo;
    if (matters != nullptr) [[unlikely]]
      reach += matters[row].radius;
    const DuoBox box{position - reach, position + reach};
    if (!core.surrounds(box)) [[unlikely]] {
      owner = grid.cell_at(position);
      core = cores_[owner];
      own = &hands[owner].own;
      const auto add_to_halo = [&](std::size_t patch) {
        std::vector<std::uint32_t>& rows = hands[patch].halo;
        if (patch != owner && (rows.empty() || rows.back() != row))
          rows.push_back(static_cast<std::uint32_t>(row));
      };
      if (!core.surrounds(box)) {
        wrapping_.for_each_copy(box, [&](Duo shift) {
          grid.for_each_in(grid.under(box.moved_by(shift)), add_to_halo);
        });
      }
    }
    own->push_back(static_cast<std::uint32_t>(row));
  }
}

std::size_t Deal::pick_up(std::size_t patch, std::vector<std::uint32_t>& rows) const {
  rows.clear();
  const auto add = [&](std::vector<std::uint32_t> Hand::* part) {
    for (const std::vector<Hand>& of_pack : hands_) {
      const std::vector<std::uint32_t>& more = of_pack[patch].*part;
      make_room(rows, rows.size() + more.size());
      rows.insert(rows.end(), more.begin(), more.end());
    }
  };
  add(&Hand::own);
  const std::size_t own_rows = rows.size();
  add(&Hand::halo);
  return own_rows;
}

}  // namespace carom
