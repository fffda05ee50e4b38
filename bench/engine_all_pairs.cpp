// The baseline: the loop that tutorials teach, for a gas. node/all-pairs.ts is its twin.
#include <algorithm>
#include <cmath>

#include "engine.hpp"

namespace carom::bench {
namespace {

class AllPairsSimulation final : public NativeSimulation {
 public:
  explicit AllPairsSimulation(const Workload& workload) : world_(workload.world) {
    for (const Body& disc : workload.bodies) {
      balls_.push_back({disc.start.position, disc.start.velocity, disc.radius, disc_mass(disc)});
    }
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    all.reserve(balls_.size());
    for (const Ball& ball : balls_) all.push_back({ball.position, ball.velocity});
    return all;
  }

 private:
  struct Ball {
    Vec2 position;
    Vec2 velocity;
    double radius;
    double mass;
  };

  void step() override {
    for (Ball& ball : balls_) {
      ball.position += ball.velocity / world_.rate;
      keep_within(ball.radius, world_.size.x - ball.radius, ball.position.x, ball.velocity.x);
      keep_within(ball.radius, world_.size.y - ball.radius, ball.position.y, ball.velocity.y);
    }
    for (auto a = balls_.begin(); a != balls_.end(); ++a) {
      for (auto b = a + 1; b != balls_.end(); ++b) {
        const Vec2 way = b->position - a->position;
        const double reach = a->radius + b->radius;
        if (way.x * way.x + way.y * way.y < reach * reach) collide(*a, *b);
      }
    }
  }

  void keep_within(double low, double high, double& position, double& velocity) const {
    if (position < low) velocity = world_.restitution * std::abs(velocity);
    if (position > high) velocity = -world_.restitution * std::abs(velocity);
    position = std::clamp(position, low, high);
  }

  void collide(Ball& a, Ball& b) const {
    const double distance = length_of(b.position - a.position);
    if (distance == 0) return;
    const Vec2 normal = (b.position - a.position) / distance;
    const Vec2 push = normal * ((a.radius + b.radius - distance) / 2);
    a.position -= push;
    b.position += push;
    const Vec2 approach = a.velocity - b.velocity;
    const double closing = std::max(0.0, approach.x * normal.x + approach.y * normal.y);
    const Vec2 change = normal * ((1 + world_.restitution) * closing / (a.mass + b.mass));
    a.velocity -= change * b.mass;
    b.velocity += change * a.mass;
  }

  WorldDef world_;
  std::vector<Ball> balls_;
};

}  // namespace

Loaded load_into_all_pairs(const Workload& workload) {
  return std::make_unique<AllPairsSimulation>(workload);
}

}  // namespace carom::bench
