// Plays a scene as the window would, without a window.
#pragma once

#include "base/vec2.hpp"
#include "sandbox.hpp"
#include "window/player.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <string_view>

namespace carom::app {

constexpr std::string_view kScene = R"({
  gravity: [0, 100],
  bodies: [{name: "bob", position: [400, 300], mass: 1}, {name: "pin", position: [100, 100], fixed: true},
           {name: "ball", position: [100, 200], mass: 1}],
  scatter: [{count: 10, speed: 100, region: [500, 400, 300, 200]}],
  springs: [{from: [400, 100], to: "bob", stiffness: 10}],
  rods: [{from: "pin", to: "ball"}]})";

class Playing : public testing::Test, protected Sandbox {
 protected:
  [[nodiscard]] Player open(double memory = 256) const {
    write("s.json5", kScene);
    return Player({.scene = {.name = path("s.json5")}, .memory = memory});
  }

  static void play(Player& player, double seconds, double refresh_rate = 60) {
    for (auto frames = std::lround(seconds * refresh_rate); frames > 0; --frames) {
      player.advance(1 / refresh_rate);
    }
  }

  static BodyId body(const Player& player, const char* name) {
    return player.world().find_body(name).value();
  }

  static void place(Player& player, BodyId body, Vec2 where) {
    player.hand().take_body(player.timeline(), body, {}, false);
    player.hand().aim_at(where);
    player.hand().move(player.timeline(), 1);
    player.hand().let_go(player.timeline());
  }

  static void weigh(Player& player, BodyId body, std::string_view typed) {
    player.enter("mass", typed, [body](double mass) {
      return Change{[mass](World& world, BodyId& weighed) { world.set_mass(weighed, mass); }, body};
    });
  }

  /// Drags a body at a steady velocity, and keeps hold of it.
  static void drag(Player& player, const char* name, Vec2 velocity, int frames,
                   double refresh_rate = 60) {
    const Vec2 from = player.world().position(body(player, name));
    player.hand().take_body(player.timeline(), body(player, name), {}, true);
    for (int frame = 1; frame <= frames; ++frame) {
      player.hand().aim_at(from + velocity * (frame / refresh_rate));
      player.advance(1 / refresh_rate);
    }
  }
};

}  // namespace carom::app
