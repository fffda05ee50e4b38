#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/body_contacts.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_plan.hpp"
#include "solve/leg.hpp"
#include "solve/sliced_bodies.hpp"
#include "solve/supports.hpp"

namespace carom {

/// All of the islands that cut the leg into the same number of slices, advanced together.
///
/// The scheme is leapfrog: half a kick, then drifts and whole kicks in turn, then half a kick.
/// Impacts happen during the drifts. They work on paths, so a body's path is published when an
/// impact may need it, and absorbed again if one changed it.
class Batch {
 public:
  std::vector<std::uint32_t> members;  // Movers, by slot.
  std::vector<const Contact*> between_bodies;
  std::vector<const Contact*> with_surfaces;

  /// Takes up the lists above.
  void load(const Leg& leg, int slices);
  /// Kicks the bodies, and sets them on their way through the next slice.
  void begin_slice(const Leg& leg);
  /// After the last slice: gives the bodies their final paths, and notes the loads.
  void finish(const Leg& leg, ContactMemory& memory);

  /// Does nothing if the path is already that of this slice.
  void publish(const Leg& leg, std::uint32_t mover);
  void absorb(const Leg& leg, std::uint32_t mover);
  /// The change that impacts made to a published path, which has yet to be absorbed.
  [[nodiscard]] Vec2 velocity_change(const Leg& leg, std::uint32_t mover) const;
  /// Of unit length, as of the end of the slice, for two bodies of this batch.
  [[nodiscard]] Vec2 direction_between(const Leg& leg, const Pair& pair) const;
  /// Publishes the mover now, and in each slice to come.
  void expose(const Leg& leg, std::uint32_t mover);
  /// Lets the mover go on from its published path, in free flight.
  void release(const Leg& leg, std::uint32_t mover);

  /// Some may have been released since.
  [[nodiscard]] std::span<const std::uint32_t> exposed() const { return exposed_; }
  /// Contacts that are about to be struck, and were left to the impact loop for this slice.
  [[nodiscard]] std::span<const Pair> struck_bodies() const { return struck_bodies_; }
  [[nodiscard]] std::span<const Pair> struck_surfaces() const { return struck_surfaces_; }
  [[nodiscard]] bool is_in_last_slice() const { return slices_begun_ == slices_; }
  [[nodiscard]] double slice_end() const { return slice_end_; }

 private:
  struct Tile {
    ContactTotals totals;
    double contact_work = 0;
    std::vector<std::uint32_t> strays;  // Movers that this slice takes out of their envelopes.
  };

  void kick(const Leg& leg, double duration, double drift);
  void find_strays(std::size_t tile);

  int slices_ = 0;
  int slices_begun_ = 0;
  double slice_ = 0;
  double slice_end_ = 0;
  SlicedBodies bodies_;
  BodyContacts contacts_;
  Supports supports_;
  std::vector<Tile> tiles_;
  std::vector<Envelope> ranges_;  // Where each slot's centre may go.
  std::vector<int> published_;    // For each slot: which slice, counted from 1, its path is for.
  std::vector<std::uint32_t> exposed_;
  std::vector<Pair> struck_bodies_;
  std::vector<Pair> struck_surfaces_;
};

}  // namespace carom
