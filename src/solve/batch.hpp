#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_list.hpp"
#include "solve/body_contacts.hpp"
#include "solve/contact_memory.hpp"
#include "solve/contact_plan.hpp"
#include "solve/heap.hpp"
#include "solve/leg.hpp"
#include "solve/links/link_contacts.hpp"
#include "solve/links/rods.hpp"
#include "solve/slice_force.hpp"
#include "solve/sliced_bodies.hpp"
#include "solve/supports.hpp"

namespace carom {

/// All of the islands that cut the leg into the same number of slices, advanced together. It
/// lives in the leg's arena.
///
/// The scheme is leapfrog: half a kick, then drifts and whole kicks in turn, then half a kick.
/// Impacts happen during the drifts. They work on paths, so a body's path is published when an
/// impact may need it, and absorbed again if one changed it.
class Batch {
 public:
  explicit Batch(Arena& arena);

  /// The contacts between the settled bodies of a lull.
  struct Settled {
    std::span<Contact> contacts;
    bool are_packed;  // Its heap still has them, from the last leg.
  };

  /// Movers, but for settled ones. Once loaded: all but the heap's residents, by slot.
  ArenaList<std::uint32_t> members;
  ArenaList<Contact*> between_bodies;
  ArenaList<const Contact*> with_surfaces;
  ArenaList<const Assembly*> assemblies;
  std::optional<Settled> settled;
  Heap* heap = nullptr;  // Lent to it if it wants one. load() gives back one that will not do.

  [[nodiscard]] bool wants_heap() const {
    return settled || between_bodies.size() >= Heap::kFewestContacts;
  }
  /// Takes up the lists above, and those of the forces that act on its members.
  void load(const Leg& leg, std::uint8_t rung, std::span<SliceForce* const> forces);
  /// Kicks the bodies, and sets them on their way through the next slice.
  void begin_slice(const Leg& leg);
  /// After the last slice: gives the bodies their final paths.
  void finish(const Leg& leg);
  /// Then gives `between_bodies` their loads, and notes the other loads.
  void store(const Leg& leg, ContactMemory& memory);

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

  /// Stops a tethered mover where its path starts, until the slice ends.
  void pause(const Leg& leg, std::uint32_t mover);

  [[nodiscard]] Rods& rods() { return rods_; }
  [[nodiscard]] const Rods& rods() const { return rods_; }
  [[nodiscard]] bool has_heap() const { return heap != nullptr; }
  [[nodiscard]] const SlicedBodies& bodies() const { return bodies_; }
  /// For a batch with rods: zeros, which must be left as they were found.
  [[nodiscard]] FreedomColumn& scratch() { return scratch_; }

  /// Some may have been released since.
  [[nodiscard]] std::span<const std::uint32_t> exposed() const { return exposed_; }
  /// Contacts that are about to be struck, and were left to the impact loop for this slice.
  [[nodiscard]] std::span<const Pair> struck_bodies() const { return struck_bodies_; }
  [[nodiscard]] std::span<const Pair> struck_surfaces() const { return struck_surfaces_; }
  [[nodiscard]] bool is_in_last_slice() const { return slices_begun_ == slices_; }
  [[nodiscard]] double slice_end() const { return slice_end_; }

 private:
  struct Tile {
    double contact_work = 0;
    ArenaList<std::uint32_t> strays;  // Movers that this slice takes out of their envelopes.
  };

  /// An impact, in a slice that forces act on.
  struct Kink {
    std::uint32_t slot;
    Vec2 change;  // In velocity.
    double rim_change;
    Vec2 position{};  // Scratch.
    double rolled = 0;
  };

  [[nodiscard]] std::size_t span_of_heap_contacts() const;
  void move_into_heap(const Leg& leg);
  void give_out_slots(const Leg& leg);
  void load_contacts(const Leg& leg);
  [[nodiscard]] bool has_contacts() const {
    return has_heap() || !between_bodies.empty() || !with_surfaces.empty() ||
           !link_contacts_.empty();
  }
  [[nodiscard]] bool is_resident(const Mover& body) const {
    return !body.rigged && body.slot >= members.size();
  }
  [[nodiscard]] SliceMotion motion_of(const Leg& leg, std::uint32_t mover) const;
  [[nodiscard]] bool is_jerked(std::uint32_t slot) const;
  void kick(const Leg& leg, const Kick& kick);
  ContactTotals solve_contacts(const Leg& leg, const Kick& kick);
  void apply_forces(const Leg& leg, const Kick& kick);
  template <typename Solve>
  void apart_from_supports(const Leg& leg, const Kick& kick, bool in_meshes, const Solve& solve);
  double account(const Leg& leg, const Kick& kick);
  void find_strays(std::size_t tile);

  std::uint8_t rung_ = 0;
  int slices_ = 0;
  int slices_begun_ = 0;
  double slice_ = 0;
  double slice_end_ = 0;
  SlicedBodies bodies_;
  BodyContacts contacts_;  // Those that are not in the heap.
  LinkContacts link_contacts_;
  Rods rods_;
  Supports supports_;
  ArenaList<SliceForce*> forces_;
  ArenaList<Kink> kinks_;  // In this slice.
  FreedomColumn scratch_;
  ArenaList<Tile> tiles_;
  ArenaList<Envelope> ranges_;  // Where each slot's centre may go.
  // For each slot, and then each place in the heap: which slice, counted from 1, its path is for.
  ArenaList<int> published_;
  ArenaList<std::uint32_t> exposed_;
  ArenaList<std::uint32_t> paused_;  // In this leg.
  std::size_t resumed_ = 0;          // How many of those.
  ArenaList<Pair> struck_bodies_;
  ArenaList<Pair> struck_surfaces_;
};

}  // namespace carom
