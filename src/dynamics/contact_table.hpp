#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "base/disjoint_sets.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/track.hpp"
#include "impacts/candidate_pairs.hpp"
#include "wide/wide_units.hpp"

namespace carom {

/// Every lasting contact of an interval, with the load that it carried in the last one.
class ContactTable {
 public:
  /// Decides for each pair of neighbours between a contact and impacts, and marks the pairs that it
  /// holds. It only reads the candidate pairs if no mover is crowded.
  void update(const Interval& interval, const CandidatePairs& candidates);
  /// The contacts between the settled bodies of a cached island, which update() leaves out. They
  /// last until the next call.
  SettledContacts hold_settled(const Interval& interval);

  /// Before the solvers give up their loads: keeps only the settled contacts in State::contacts.
  void forget_loads(const Interval& interval) const;
  /// After that: adds the others.
  void remember_loads(const Interval& interval);

  /// If there is any contact or joint.
  [[nodiscard]] const WideScale& wide_scale() const { return scale_; }
  [[nodiscard]] bool empty() const { return all_.empty(); }
  /// Those with surfaces are in order of their movers.
  [[nodiscard]] std::span<Contact> of(Contact::Kind kind) { return part_of(std::span(all_), kind); }
  [[nodiscard]] std::span<const Contact> of(Contact::Kind kind) const {
    return part_of(std::span(all_), kind);
  }
  /// Movers that overlap a body or a surface by more than they should, some of them more than once.
  [[nodiscard]] std::span<const std::uint32_t> overlapping() const { return overlapping_; }
  /// Pairs with shapes that are held, but too far apart for any contact: see manifold_margin().
  [[nodiscard]] std::span<const Pair> distant() const { return distant_; }
  /// Movers with a corner that is about to land, some of them more than once.
  [[nodiscard]] std::span<const std::uint32_t> landing() const { return landing_; }
  /// Whether a disc overlaps a link by more than force has made.
  [[nodiscard]] bool any_overlap_links() const { return any_overlap_links_; }

 private:
  template <typename Item>
  [[nodiscard]] std::span<Item> part_of(std::span<Item> all, Contact::Kind kind) const {
    if (kind == Contact::Kind::kLink) return all.first(end_of_links_);
    if (kind == Contact::Kind::kSurface) return all.subspan(end_of_bodies_);
    return all.subspan(end_of_links_, end_of_bodies_ - end_of_links_);
  }

  void consider_link(const Interval& interval, std::uint32_t place);
  void consider_crowd(const Interval& interval);
  bool hold_in_pile(const Interval& interval, Pair& pair);
  static void hold_hulls(const Interval& interval, const Pair& pair, double acceleration,
                         Contact& contact, ContactLoad& second);
  void consider_bodies(const Interval& interval, Pair& pair);
  void consider_shapes(const Interval& interval, Pair& listed, Contact::Kind kind,
                       bool is_on_track = false);
  void consider_surfaces_of_shape(const Interval& interval, std::span<Pair> pairs);
  void hold_bodies(const Interval& interval, const Pair& pair, bool has_points);
  double add_points(const Interval& interval, Contact contact, const ContactManifold& manifold,
                    const ShapePair& shapes, Situation situation, bool& lasts);
  void consider_surfaces(const Interval& interval, std::span<Pair> pairs);
  void add_supports(const Interval& interval, std::span<Pair> pairs);
  [[nodiscard]] bool is_post_under_floor(const Interval& interval, const Pair& pair) const;

  ArenaList<Contact> all_;  // On links, then between bodies, then with surfaces.
  std::size_t end_of_links_ = 0;
  std::size_t end_of_bodies_ = 0;
  ArenaList<ContactLoad> second_loads_;  // Of those between hulls.
  std::vector<Contact> settled_;
  std::vector<ContactLoad> settled_second_loads_;
  WideScale scale_;
  bool are_settled_new_ = false;  // In this interval.
  ArenaList<Pair> distant_;
  ArenaList<std::uint32_t> landing_;
  ArenaList<std::uint32_t> overlapping_;
  bool any_overlap_links_ = false;

  // Scratch.
  ArenaList<Vec2> floor_normals_;  // Of the faces that the mover being considered rests on.
  ArenaList<std::size_t>
      corners_;  // The places of its pairs with faces that it is about to turn onto.
  Track track_;
  DisjointSets sets_;
  ArenaList<bool> has_company_;  // By mover: it is held to another in a crowd.
  ContactMemory::Reader memory_;
};

}  // namespace carom
