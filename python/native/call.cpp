#include "call.hpp"

#include <utility>

namespace carom::python {

Call::Call(Scene& scene, std::span<const std::uint64_t> ids, std::string_view text)
    : scene_(scene), ids_(ids), document_("", text), next_(keys().members().begin()) {
  // Most calls only read, and have no formula that could use these.
  if (next_ != keys().members().end()) document_.context = {scene.parameters, scene.y};
}

std::vector<std::string> Call::warnings() const {
  std::vector<std::string> warnings = document_.warnings();
  for (std::string& warning : warnings) warning.erase(0, warning.find(": ") + 2);
  return warnings;
}

void Call::reply_object(std::span<const Field> fields) {
  JsonWriter json(JsonWriter::Style::kReport);
  write_object(json, fields);
  bytes = std::move(json.text);
}

json5::Value Call::next_value() {
  if (next_ == keys().members().end()) throw Error("arguments", "are too few");
  const json5::Value value = (*next_).value;
  ++next_;
  return value;
}

}  // namespace carom::python
