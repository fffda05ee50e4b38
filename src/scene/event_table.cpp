#include "scene/event_table.hpp"

#include <cstddef>

#include "base/numbers.hpp"
#include "scene/reports.hpp"
#include "scene/tables.hpp"

namespace carom {

std::string EventTable::header(const Units& units) const {
  return Header(units)
      .add({"time"}, dimension::kTime)
      .add({"type", "a", "b"})
      .add({"x", "y"}, dimension::kLength)
      .add({"impulse"}, dimension::kMomentum)
      .line(labels_.are_ascii());
}

void EventTable::write_rows(const std::function<void(std::string_view)>& write) {
  labels_.learn_newborn();
  std::string row;
  for (const WorldEvent& event : world_.events()) {
    row.clear();
    append_number(row, event.time);
    row.append(",").append(words_for(event.type)[static_cast<std::size_t>(event.type)]).append(",");
    for (const Target& target : {event.a, event.b}) {
      append_text(row, labels_.of(target));
      row += ',';
    }
    end_row(row, {event.point.x, event.point.y, event.impulse});
    write(row);
  }
  labels_.forget_dead();
}

}  // namespace carom
