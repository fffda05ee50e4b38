// Records tables for a spreadsheet: the traces, the events, the collisions, the ledger and the
// speed histogram.
#include "draw/plots.hpp"
#include "recorder.hpp"
#include "scene/collision_table.hpp"
#include "scene/event_table.hpp"
#include "scene/tables.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace carom::app {
namespace {

class Trace : public Recorder {
 public:
  using WriteRows = void (*)(const World& world, std::span<const BodyId> bodies,
                             const std::function<void(std::string_view)>& write);

  Trace(const Take& take, PendingFile& file, std::string_view header, WriteRows write_rows)
      : Recorder(take, file), write_rows_(write_rows) {
    file.write(header);
  }

  void record() override {
    if (!take().is_table_row()) return;
    const World& world = take().world;
    write_rows_(world, take().options.bodies.empty() ? world.bodies() : take().chosen,
                [this](std::string_view row) { file().write(row); });
  }

 private:
  WriteRows write_rows_;
};

class JointTrace : public Recorder {
 public:
  JointTrace(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(joint_trace_header(take.world, take.scene.units));
  }

  void record() override {
    if (!take().is_table_row()) return;
    const World& world = take().world;
    std::erase_if(joints_, [&](JointId joint) { return !world.contains(joint); });
    write_trace_rows(world, joints_, [this](std::string_view row) { file().write(row); });
  }

 private:
  std::vector<JointId> joints_ = take().joints;
};

/// `Rows` is an EventTable or a CollisionTable.
template <typename Rows>
class EventRows : public Recorder {
 public:
  EventRows(const Take& take, PendingFile& file)
      : Recorder(take, file), table_(take.world, take.scene.y) {
    file.write(table_.header(take.scene.units));
  }

  void record() override {
    // Those of a saved run's last step belong to the run before.
    if (take().done > 0) table_.write_rows([this](std::string_view row) { file().write(row); });
  }

 private:
  Rows table_;
};

class Ledger : public Recorder {
 public:
  Ledger(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(ledger_header(take.scene.units));
  }

  void record() override {
    if (take().is_table_row()) file().write(ledger_row(take().world));
  }
};

class Speeds : public Recorder {
 public:
  using Recorder::Recorder;

  void finish() override {
    file().write("speed_from,speed_to,bodies,maxwell_boltzmann\n");
    for (const draw::SpeedSpread::Bin& bin : draw::speed_spread(take().world).bins) {
      std::string row = bin.expected ? row_of({bin.low, bin.high, bin.bodies, *bin.expected})
                                     : row_of({bin.low, bin.high, bin.bodies});
      if (!bin.expected) row.insert(row.end() - 1, ',');
      file().write(row);
    }
  }
};

}  // namespace

std::unique_ptr<Recorder> record_trace(const Take& take, PendingFile& file) {
  return std::make_unique<Trace>(take, file, trace_header(take.world, take.scene.units),
                                 static_cast<Trace::WriteRows>(write_trace_rows));
}

std::unique_ptr<Recorder> record_joint_trace(const Take& take, PendingFile& file) {
  return std::make_unique<JointTrace>(take, file);
}

std::unique_ptr<Recorder> record_table(const Take& take, PendingFile& file, Table table) {
  if (table == Table::kEvents) return std::make_unique<EventRows<EventTable>>(take, file);
  if (table == Table::kCollisions) return std::make_unique<EventRows<CollisionTable>>(take, file);
  return std::make_unique<Trace>(take, file, body_table_header(take.world, take.scene.units),
                                 write_body_table_rows);
}

std::unique_ptr<Recorder> record_ledger(const Take& take, PendingFile& file) {
  return std::make_unique<Ledger>(take, file);
}

std::unique_ptr<Recorder> record_speeds(const Take& take, PendingFile& file) {
  return std::make_unique<Speeds>(take, file);
}

}  // namespace carom::app
