#include "call.hpp"

#include <algorithm>

namespace carom::web {
namespace {

constexpr std::size_t kMostWarnings = 20;

// One module serves one thread, and a call never calls back, so there is one call at a time.
std::string argument_text;
std::vector<double> reply_words;

}  // namespace

std::string& Call::text() { return argument_text; }

json5::Value Call::json() {
  json5::Document& document = document_.emplace("", argument_text);
  if (session_ != nullptr) document.context = {session_->scene.parameters, session_->scene.y};
  return document.root();
}

void Call::keep_warnings() const {
  std::vector<std::string>& kept = session_->scene.warnings;
  for (const std::string& placed : document_->warnings()) {
    // A line and a column would be those of a text that the user never saw.
    const std::string warning = placed.substr(placed.find(' ') + 1);
    if (kept.size() < kMostWarnings && std::ranges::count(kept, warning) == 0) {
      kept.push_back(warning);
    }
  }
}

void Call::attach(LinkEnd& from, LinkEnd& to) const {
  if (const auto body = id<BodyId>(1)) from.body = body;
  if (const auto body = id<BodyId>(2)) to.body = body;
}

void Call::start_reply() { reply_words.assign(1, 0); }

const double* Call::finished_reply() { return reply_words.data(); }

void* Call::reply_bytes(std::size_t count) {
  reply_words.resize(2 + count / sizeof(double));
  reply_words[0] = static_cast<double>(count);
  return &reply_words[1];
}

void Call::reply(double number) {
  reply_words.push_back(number);
  reply_words[0] += sizeof(double);
}

void Call::reply(Vec2 point) { reply_all(point.x, point.y); }

void Call::reply(const Target& target) {
  // At most one of the ids is set.
  reply_all(target.kind,
            target.body.value | target.wall.value | target.link.value | target.joint.value,
            target.part);
}

void Call::reply(const LinkEnd& end) { reply_all(end.body, end.at); }

void Call::reply(const LinkEnds& ends) { reply_all(ends.from, ends.to); }

void Call::reply(const Segment& segment) { reply_all(segment.from, segment.to); }

void Call::reply_colors(std::span<const std::optional<Color>> colors) {
  const auto fallback = value<Color>("fallback");
  std::transform(colors.begin(), colors.end(), reply_room<Color>(colors.size()).begin(),
                 [&](std::optional<Color> color) { return color.value_or(fallback); });
}

void Call::reply_text(std::string_view text) {
  std::copy(text.begin(), text.end(), reply_room<char>(text.size()).begin());
}

void Call::reply_object(std::span<const Field> fields) {
  JsonWriter json(JsonWriter::Style::kJavaScript);
  write_object(json, fields);
  reply_text(json.text);
}

void Call::fail(std::initializer_list<Field> problem) {
  reply_object(problem);
  reply_words[0] = -reply_words[0];
}

}  // namespace carom::web
