// What touches what between steps. It goes by the shapes, so that it holds alike for whichever
// solver moved them, and for things that touch with no force between them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "broad/scenery.hpp"
#include "dynamics/shape_pair.hpp"
#include "events/contact_indexes.hpp"
#include "state/state.hpp"

namespace carom {

/// Two things in lasting contact, or one piece of that.
struct Touching : Pairing {
  Vec2 normal;  // Toward `a`.
  double gap = 0;
  double force = 0;
};

/// Sorts pieces by Pairing::touch_key(), and joins those of each pair into their resultant.
void join_pieces(std::vector<Touching>& pieces);

/// Appends a piece for each pair that it is shown and that is in lasting contact.
class ContactFinder {
 public:
  ContactFinder();

  /// All three must last while it is used.
  void begin(const State& state, const ContactIndexes& indexes, std::vector<Touching>& pieces);

  /// How far from its centre a body may touch something.
  [[nodiscard]] static double reach_of(const Bodies& bodies, std::uint32_t row);
  [[nodiscard]] Envelope envelope_of_link(std::uint32_t link) const;

  // No body is fixed: those are scenery. `tiles` lead to the copy of the second that is meant.
  void try_bodies(std::uint32_t row, std::uint32_t other, Vec2 tiles);
  void try_link(std::uint32_t link, std::uint32_t row, Vec2 tiles);
  void try_scenery(std::uint32_t row);
  void try_link_with_scenery(std::uint32_t link);

 private:
  /// Where two things are nearest.
  struct Spot {
    Vec2 point;
    Vec2 normal;
    double gap = 0;
    bool is_grazing = false;  // A corner only brushes a corner.
  };
  /// What decides whether they are in contact there.
  struct Terms {
    Party a;
    Party b;
    double thickness = 0;
    bool may_pass = false;    // Through each other, so that an overlap is no sign of contact.
    bool needs_push = false;  // A load or an impact, to begin: it may be on an open side.
  };

  [[nodiscard]] static std::optional<Spot> nearest_spot(const ShapePair& shapes);
  [[nodiscard]] bool begins_unloaded(const Spot& spot, const MovingFrame& a, const MovingFrame& b,
                                     const Terms& terms) const;
  void judge(const std::optional<Spot>& spot, const MovingFrame& a, const MovingFrame& b,
             const Terms& terms, const auto& load);
  /// Gives `capsule_` the link's shape, and returns its frame.
  MovingFrame take_shape_of(std::uint32_t link);
  [[nodiscard]] Party party_of_link(std::uint32_t link) const;
  [[nodiscard]] bool has_free_end(std::uint32_t link) const;
  /// `thing` is as in ContactMemory::keys_with_link().
  [[nodiscard]] double load_on_link(std::uint32_t link, std::uint64_t thing,
                                    std::optional<std::uint32_t> row) const;

  const State* state_ = nullptr;
  const ContactIndexes* indexes_ = nullptr;
  std::vector<Touching>* pieces_ = nullptr;
  std::vector<Scenery::Candidate> candidates_ = roomy_list<Scenery::Candidate>();
  std::vector<Pair> pairs_ = roomy_list<Pair>();
  Geometry capsule_;
};

}  // namespace carom
