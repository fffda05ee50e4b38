// Records tables for a spreadsheet: the bodies' trace, the events, the ledger and the speed
// histogram.
#include "draw/plots.hpp"
#include "recorder.hpp"
#include "scene/event_table.hpp"
#include "scene/tables.hpp"

#include <memory>
#include <string_view>

namespace carom::app {
namespace {

class Trace : public Recorder {
 public:
  Trace(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(trace_header(take.world));
  }

  void record() override {
    if (!take().is_table_row()) return;
    const World& world = take().world;
    write_trace_rows(world, take().options.bodies.empty() ? world.bodies() : take().chosen,
                     [this](std::string_view row) { file().write(row); });
  }
};

class JointTrace : public Recorder {
 public:
  JointTrace(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(joint_trace_header(take.world));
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

class EventRows : public Recorder {
 public:
  EventRows(const Take& take, PendingFile& file) : Recorder(take, file), table_(take.world) {
    file.write(table_.header());
  }

  void record() override {
    // Those of a saved run's last step belong to the run before.
    if (take().done > 0) table_.write_rows([this](std::string_view row) { file().write(row); });
  }

 private:
  EventTable table_;
};

class Ledger : public Recorder {
 public:
  Ledger(const Take& take, PendingFile& file) : Recorder(take, file) {
    file.write(ledger_header());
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
      if (!bin.expected) row.insert(row.size() - 1, ",");
      file().write(row);
    }
  }
};

}  // namespace

std::unique_ptr<Recorder> record_trace(const Take& take, PendingFile& file) {
  return std::make_unique<Trace>(take, file);
}

std::unique_ptr<Recorder> record_joint_trace(const Take& take, PendingFile& file) {
  return std::make_unique<JointTrace>(take, file);
}

std::unique_ptr<Recorder> record_events(const Take& take, PendingFile& file) {
  return std::make_unique<EventRows>(take, file);
}

std::unique_ptr<Recorder> record_ledger(const Take& take, PendingFile& file) {
  return std::make_unique<Ledger>(take, file);
}

std::unique_ptr<Recorder> record_speeds(const Take& take, PendingFile& file) {
  return std::make_unique<Speeds>(take, file);
}

}  // namespace carom::app
