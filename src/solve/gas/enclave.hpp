#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/fence.hpp"
#include "solve/gas/gas_task.hpp"
#include "state/state.hpp"

namespace carom {

/// The corner of a gas that needs a LegSolver, so that one spring or grab does not slow all of it.
///
/// *Oddities* are the bodies that are linked, grabbed, driven or in lasting contact. The gas is
/// first solved without them. Then they are stepped with the discs around them, and with all that
/// those met. If every path that this changed stayed behind a fence that no other disc came to, the
/// two results together are that of the whole.
class Enclave {
 public:
  /// Fences the oddities in, with `margin` to spare, and lists the rows of all other bodies.
  /// Returns false if there are none, or if they are too many or too far apart.
  bool find(const State& state, double margin, std::vector<std::uint32_t>& others);
  /// Once the gas is solved, in which no disc reached farther than `reach` from where it began:
  /// takes in the discs to step again. Returns false if that would be too many.
  bool take_in(const State& state, double reach);
  /// Drops their impacts from the state, and returns the sum of the `tallies` of the other ones.
  GasTally drop_impacts(State& state, std::span<const GasTally> tallies);

  /// For the leg. Keeps what that may change.
  Fence& open(State& state);
  /// After the leg. If it agrees with the gas, whose bodies end as in `ends`, joins the two. If
  /// not, undoes it and returns false.
  bool close(State& state, std::vector<Motion>& ends);
  void undo(State& state);

 private:
  struct Member {
    std::uint32_t row;
    Motion motion;
    History history;
  };

  void admit(const Bodies& bodies, std::uint32_t row);
  [[nodiscard]] bool has(const Bodies& bodies, const Target& target) const;
  [[nodiscard]] bool agrees(const State& state, std::span<const Motion> ends) const;
  void merge_impacts(std::vector<Impact>& impacts);

  Fence fence_;
  double overhang_ = 0;          // How far solid links may stick out beyond their bodies' centres.
  std::vector<Member> members_;  // As the step began. The oddities come first.
  std::size_t oddities_ = 0;

  std::size_t gas_impacts_ = 0;  // They come first in the state's list.
  std::vector<Impact> own_impacts_;
  // The rest of the state that a leg changes, as it began.
  std::vector<LinkLoad> loads_;
  std::vector<RememberedContact> contacts_;
  Tally tally_;
  bool parting_spawns_ = false;
};

}  // namespace carom
