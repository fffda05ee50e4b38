#include "scene/json5.hpp"

#include "scene/scanner.hpp"

#include <algorithm>

namespace carom::json5 {
namespace {

void append_key(std::string& path, std::string_view key) {
  if (!path.empty() && !key.starts_with('[')) path += '.';
  path += key;
}

}  // namespace

Value Document::attach(std::string name, std::string text) {
  const std::size_t start = attachments_.empty()
                                ? source_.text().size()
                                : attachments_.back().start + attachments_.back().text.size();
  const Attachment& attachment = attachments_.emplace_back(start, std::move(name), std::move(text));
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  for (const Node node : parse(attachment.source)) {
    nodes_.push_back({static_cast<std::uint32_t>(start + node.offset), first + node.end});
  }
  return {*this, first};
}

std::pair<const Source*, std::size_t> Document::locate(std::size_t offset) const {
  std::pair<const Source*, std::size_t> place{&source_, offset};
  for (const Attachment& attachment : attachments_) {
    if (offset >= attachment.start) place = {&attachment.source, offset - attachment.start};
  }
  return place;
}

void Draft::copy(Value value) {
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  for (std::uint32_t index = value.index_; index < value.node().end; ++index) {
    const Node node = document_->nodes_[index];
    nodes_.push_back({node.offset, node.end - value.index_ + first});
  }
}

std::size_t Draft::open(Value container) {
  nodes_.push_back(container.node());
  return nodes_.size() - 1;
}

Scanner Value::scanner() const {
  const auto [source, offset] = document_->locate(node().offset);
  return Scanner(*source, offset);
}

Kind Value::kind() const {
  Scanner first = scanner();
  switch (to_lower(first.peek())) {
    case '{':
      return Kind::kObject;
    case '[':
      return Kind::kList;
    case '"':
    case '\'':
      return Kind::kString;
    case 't':
    case 'f':
      return Kind::kBool;
    case 'n':
      return first.accept("NaN") ? Kind::kNumber : Kind::kNull;
    default:
      return Kind::kNumber;
  }
}

bool Value::boolean() const {
  if (kind() != Kind::kBool) must_be("true or false");
  return to_lower(scanner().peek()) == 't';
}

double Value::number() const {
  if (kind() != Kind::kNumber) must_be("a number");
  return number_value(scanner().scan_number());
}

std::string Value::string() const {
  if (kind() != Kind::kString) must_be("text in quotes");
  return scanner().scan_string();
}

Children<Value> Value::items() const {
  if (kind() != Kind::kList) must_be("a list [...]");
  return Children<Value>(*this);
}

Children<Member> Value::members() const {
  if (kind() != Kind::kObject) must_be("an object {...}");
  return Children<Member>(*this);
}

std::string Member::name() const {
  Scanner scanner = key.scanner();
  return scanner.at_string() ? scanner.scan_string() : scanner.scan_word();
}

// Found by walking down from the root, so that reading a sound scene keeps no paths.
std::string Value::path() const {
  std::string path;
  if (index_ >= document_->root().node().end) return path;  // It is only attached so far.
  for (Value at = document_->root(); at.index_ < index_;) {
    if (at.kind() == Kind::kObject) {
      auto member = at.members().begin();
      while ((*member).value.node().end <= index_) ++member;
      const std::string key = (*member).name();
      append_key(path, key.empty() ? quote(key) : key);
      at = (*member).value;
    } else {
      auto item = at.items().begin();
      std::size_t number = 0;
      for (; (*item).node().end <= index_; ++item) ++number;
      path.append("[").append(std::to_string(number)).append("]");
      at = *item;
    }
  }
  return path;
}

std::string Value::describe() const {
  switch (kind()) {
    case Kind::kNull:
      return "null";
    case Kind::kBool:
      return boolean() ? "true" : "false";
    case Kind::kNumber:
      return std::string(scanner().scan_number());
    case Kind::kString:
      return "the text " + quote(string());
    case Kind::kList: {
      const std::size_t count = items().count();
      std::size_t tight = 0;
      for (const Value item : items()) tight += item.scanner().follows_digit_and_comma() ? 1 : 0;
      // Where some commas have a space after them, the others may be inside numbers.
      const bool is_mixed = tight > 0 && tight + 1 < count;
      return "a list of " + std::to_string(count) +
             (is_mixed ? ": " + std::string(kCommaAdvice) : "");
    }
    case Kind::kObject:
      break;
  }
  return "an object";
}

void Value::warn(std::string_view reason) const {
  constexpr std::size_t kMostWarnings = 10;  // Finding a place takes a walk through the text.
  std::vector<std::string>& warnings = document_->warnings_;
  if (warnings.size() == kMostWarnings) return;
  const auto [source, offset] = document_->locate(node().offset);
  std::string warning = source->error(offset, path(), reason).what();
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

void Value::fail(std::string_view reason, std::string_view inner) const {
  std::string field = path();
  if (!inner.empty()) append_key(field, inner);
  const auto [source, offset] = document_->locate(node().offset);
  source->fail(offset, field, reason);
}

void Value::must_be(std::string_view wanted) const {
  fail(std::string("must be ").append(wanted).append(", got ").append(describe()));
}

}  // namespace carom::json5
