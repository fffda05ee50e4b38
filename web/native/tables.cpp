// The tables of `carom run`, a part at a time, for the playground.
#include "scene/tables.hpp"

#include <memory>
#include <string>
#include <string_view>

#include "call.hpp"
#include "scene/collision_table.hpp"

namespace carom::web {
namespace {

const Units& units_in(const Call& c) { return c.session().scene.units; }

/// `write` hands each row to the function that it is given.
void reply_rows(const auto& write) {
  std::string rows;
  write([&](std::string_view row) { rows += row; });
  Call::reply_text(rows);
}

void reply_trace_rows(Call& c) {
  reply_rows([&](const auto& add) { write_trace_rows(c.world(), c.world().bodies(), add); });
}

void reply_momenta_rows(Call& c) {
  reply_rows([&](const auto& add) { write_body_table_rows(c.world(), c.world().bodies(), add); });
}

void reply_joint_rows(Call& c) {
  reply_rows([&](const auto& add) { write_trace_rows(c.world(), c.world().joints(), add); });
}

void begin_collisions(Call& c) {
  watch_collisions(c.world());
  c.session().collisions = std::make_shared<CollisionTable>(c.world());
  Call::reply_text(c.session().collisions->header(units_in(c)));
}

void reply_collision_rows(Call& c) {
  reply_rows([&](const auto& add) { c.session().collisions->write_rows(add); });
}

constexpr Operation kTableOperations[]{
    {"trace.header", [](Call& c) { c.reply_text(trace_header(c.world(), units_in(c))); }},
    {"trace.rows", reply_trace_rows},
    {"momenta.header", [](Call& c) { c.reply_text(body_table_header(c.world(), units_in(c))); }},
    {"momenta.rows", reply_momenta_rows},
    {"joints.header", [](Call& c) { c.reply_text(joint_trace_header(c.world(), units_in(c))); }},
    {"joints.rows", reply_joint_rows},
    {"ledger.header", [](Call& c) { c.reply_text(ledger_header(units_in(c))); }},
    {"ledger.rows", [](Call& c) { c.reply_text(ledger_row(c.world())); }},
    {"collisions.header", begin_collisions},
    {"collisions.rows", reply_collision_rows},
};

}  // namespace

std::span<const Operation> table_operations() { return kTableOperations; }

}  // namespace carom::web
