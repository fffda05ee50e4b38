// Version 1 of a saved run, as plain data. docs/saved-runs.md tells what each key means.
//
// Files of this version must open for ever. So a key keeps its meaning and its default, and a new
// one has a default that describes the worlds of before.
#pragma once

#include <carom/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/id_table.hpp"
#include "scene/definitions.hpp"
#include "scene/forces.hpp"
#include "scene/joints.hpp"
#include "scene/look.hpp"
#include "scene/parameters.hpp"
#include "scene/reports.hpp"
#include "scene/saved/caches.hpp"
#include "scene/saved/format.hpp"
#include "state/state.hpp"

namespace carom {

struct SavedLife {
  double birth = 0;
  double death = 0;
  double fade = 0;
  std::vector<Color> ramp{};
};

/// What any number of bodies may share.
struct SavedGeometry {
  std::vector<ShapeDef> shapes{};
};

struct SavedBody {
  BodyId id{};
  std::uint64_t number = 0;
  DiscDef disc{};  // Its position and velocity are the present ones, any motion's share included.
  Pose previous{};
  Push push{};
  Vec2 drift{};  // Of a body with a motion.
  std::uint32_t family = 0;
  bool emitted = false;
  std::optional<SavedLife> life{};
  std::optional<std::size_t> geometry{};  // Its place in SavedRun::geometries, unless it is a disc.
  // These two hold the bits that the position and the inertia would round away.
  std::optional<Vec2> center{};
  std::optional<double> unit_inertia{};
};

struct SavedLink {
  LinkId id{};
  std::uint64_t number = 0;
  LinkType type = LinkType::kRod;
  RodDef def{};  // What all types share.
  double stiffness = 0;
  double damping = 0;
  Vec2 shift{};
  double reeled = 0;
  double tension = 0;
  std::uint32_t family = 0;
  bool woven = false;
  std::vector<Vec2> through{};
};

struct SavedJoint {
  JointId id{};
  std::uint64_t number = 0;
  JointType type = JointType::kHinge;
  JointDef def{};  // Only its `joint_fields`.
  // The rest are as in Joint and JointLoad.
  LinkEnd from{};
  LinkEnd to{};
  Vec2 shift{};
  Vec2 axis{};
  double rest_angle = 0;
  double first_angle = 0;
  double stiffness = 0;
  double damping = 0;
  Vec2 force{};
  double torque = 0;
};

struct SavedWall {
  WallId id{};
  WallDef def{};
};

struct SavedForce {
  ForceId id{};
  AnyForce def{};
};

struct SavedEmitter {
  EmitterId id{};
  EmitterDef def{};
  double wait = 0;
  std::uint64_t emitted = 0;
};

/// Two things that touch, or a sensor and a body that overlap, as the events have told it.
struct SavedPairing {
  Target a{};
  Target b{};
  Vec2 point{};
};

/// How many of each kind were ever made, which decides the ids and numbers to come.
struct Made {
  std::uint64_t bodies = 0;
  std::uint64_t links = 0;
  std::uint64_t joints = 0;
  std::uint64_t walls = 0;
  std::uint64_t forces = 0;
  std::uint64_t emitters = 0;
  std::uint32_t families = 0;
  std::uint64_t random_draws = 0;
};

/// How far the run has come.
struct Progress {
  double time = 0;
  std::uint64_t steps = 0;
  std::string hash{};
  std::uint64_t impacts = 0;
  double bounds_impulse = 0;
  double virial = 0;
  Energy energy{};
  std::vector<Warning> warnings{};
  Made made{};
  SpareIds body_ids{};
  SpareIds link_ids{};
  SpareIds joint_ids{};
  std::vector<Impact> last_impacts{};
  std::vector<Break> last_breaks{};
  std::vector<WorldEvent> last_events{};
  std::vector<SavedPairing> touching{};
  std::vector<SavedPairing> overlapping{};
  std::vector<ActingForce> last_forces{};
  Epoch epoch{};
};

struct SavedRun {
  int version = kFormatVersion;
  Progress progress{};
  WorldDef settings{};
  Scene look{};  // Its world stays empty.
  std::vector<SavedGeometry> geometries{};
  std::vector<SavedBody> bodies{};
  std::vector<SavedLink> links{};
  std::vector<SavedJoint> joints{};
  std::vector<Inflation> blobs{};
  std::vector<Grab> grabs{};
  std::vector<SavedWall> walls{};
  std::vector<SavedForce> forces{};
  std::vector<SavedEmitter> emitters{};
  Caches caches{};
};

Words words_for(LinkType type);
Fields fields_of(SpareIds& ids);
Fields fields_of(Pose& pose);
Fields fields_of(Inflation& gas);
Fields fields_of(Grab& grab);
Fields fields_of(SavedLife& life);
Fields fields_of(SavedGeometry& geometry);
Fields fields_of(SavedBody& body);
Fields fields_of(SavedLink& link);
Fields fields_of(SavedJoint& joint);
Fields fields_of(SavedWall& wall);
Fields fields_of(SavedEmitter& emitter);
Fields fields_of(SavedPairing& pairing);
Fields fields_of(ActingForce& acting);
Fields fields_of(Epoch& epoch);
Fields fields_of(Made& made);
Fields fields_of(Progress& progress);
Fields fields_of(SavedRun& run);
void read(json5::Value value, SavedForce& out);
void write(JsonWriter& json, SavedForce force);

}  // namespace carom
