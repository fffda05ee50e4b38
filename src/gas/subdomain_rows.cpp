#include "gas/subdomain_rows.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "gas/particle.hpp"

namespace carom {
namespace {

constexpr std::size_t kRowsAhead = 64;  // To prefetch.

}  // namespace

void SubdomainRows::assign(const State& state, const UniformGrid& grid, double halo,
                           Workers& workers) {
  wrapping_ = Wrapping(state.settings);
  refit(cores_, grid.count());
  for (std::size_t subdomain = 0; subdomain < grid.count(); ++subdomain) {
    cores_[subdomain] = duo_box(grid.core_of(subdomain)).clipped_to(duo_box(wrapping_.area()));
  }
  workers.for_each(kChunks, state.bodies.rows(),
                   [&](std::size_t chunk) { assign_chunk(state, grid, halo, chunk); });
}

void SubdomainRows::assign_chunk(const State& state, UniformGrid grid, double halo,
                                 std::size_t chunk) {
  const Bodies& bodies = state.bodies;
  if (shares_[chunk].size() < grid.count()) shares_[chunk].resize(grid.count());
  for (Share& share : shares_[chunk]) {
    for (std::vector<std::uint32_t>* const rows : {&share.own, &share.halo}) {
      rows->clear();
      // As a gas mixes, every chunk comes to give every subdomain its share.
      make_room(*rows, bodies.rows() / grid.count() / kChunks);
    }
  }

  Share* const shares = shares_[chunk].data();
  const Motion* const motions = bodies.motion.data();
  // Reading every radius takes as long again, and only a giant needs it.
  const Matter* const matters = state.halo_widenings > 0 ? bodies.matter.data() : nullptr;
  const double duration = 1 / state.settings.rate;
  const std::size_t end = bodies.rows() * (chunk + 1) / kChunks;

  // Bodies that were made one after another are often close, so the last owner is tried first.
  std::size_t owner = 0;
  DuoBox core = cores_[owner];
  std::vector<std::uint32_t>* own = &shares[owner].own;
  for (std::size_t row = bodies.rows() * chunk / kChunks; row < end; ++row) {
    if (row + kRowsAhead < end) prefetch(motions[row + kRowsAhead]);
    const Duo position = duo(motions[row].position);
    Duo reach = magnitudes(duo(motions[row].velocity)) * duration + halo;
    if (matters != nullptr) [[unlikely]]
      reach += matters[row].radius;
    const DuoBox box{position - reach, position + reach};
    if (!core.surrounds(box)) [[unlikely]] {
      owner = grid.cell_at(position);
      core = cores_[owner];
      own = &shares[owner].own;
      const auto add_to_halo = [&](std::size_t subdomain) {
        std::vector<std::uint32_t>& rows = shares[subdomain].halo;
        if (subdomain != owner && (rows.empty() || rows.back() != row))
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

std::size_t SubdomainRows::gather(std::size_t subdomain, std::vector<std::uint32_t>& rows) const {
  rows.clear();
  const auto add = [&](std::vector<std::uint32_t> Share::* part) {
    for (const std::vector<Share>& of_chunk : shares_) {
      const std::vector<std::uint32_t>& more = of_chunk[subdomain].*part;
      make_room(rows, rows.size() + more.size());
      rows.insert(rows.end(), more.begin(), more.end());
    }
  };
  add(&Share::own);
  const std::size_t own_rows = rows.size();
  add(&Share::halo);
  return own_rows;
}

}  // namespace carom
