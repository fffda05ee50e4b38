// A parsed JSON5 text, in which every value can say where it stands.
#pragma once

#include "scene/parser.hpp"
#include "scene/source.hpp"

#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace carom::json5 {

enum class Kind : std::uint8_t { kNull, kBool, kNumber, kString, kList, kObject };

/// What the top of a scene says about how to read the rest of it.
struct Context {
  std::vector<Parameter> parameters{};
  YAxis y = YAxis::kDown;
};

class Document;
class Scanner;
struct Member;
template <typename Child>
class Children;

/// A handle that lasts as long as its document. Asking it for the wrong kind throws `SceneError`.
class Value {
 public:
  Value(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

  [[nodiscard]] Kind kind() const;
  /// Whether it is a number, or text, which may be a formula.
  [[nodiscard]] bool is_numeric() const {
    return kind() == Kind::kNumber || kind() == Kind::kString;
  }
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string string() const;
  [[nodiscard]] Children<Value> items() const;
  /// Keys are not checked for repeats here: that is for whoever knows which spellings mean the
  /// same.
  [[nodiscard]] Children<Member> members() const;
  [[nodiscard]] const Context& context() const;

  /// Adds to the warnings of its document.
  void warn(std::string_view reason) const;
  /// Throws `SceneError` about this value, or about the field `inner` that it leaves out.
  [[noreturn]] void fail(std::string_view reason, std::string_view inner = {}) const;
  /// Throws "must be `wanted`, got ...".
  [[noreturn]] void must_be(std::string_view wanted) const;

 private:
  template <typename Child>
  friend class Children;
  friend struct Member;
  friend class Draft;

  [[nodiscard]] Node node() const;
  /// At its first character.
  [[nodiscard]] Scanner scanner() const;
  /// The node after this one and all that is inside it.
  [[nodiscard]] Value next() const { return {*document_, node().end}; }
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string describe() const;

  const Document* document_;
  std::uint32_t index_;
};

struct Member {
  Value key;  ///< For its place in the text; `name` reads it.
  Value value;

  [[nodiscard]] std::string name() const;
};

/// The items of a list or the members of an object, for a range-based loop.
template <typename Child>
class Children {
  static constexpr bool kKeyed = std::is_same_v<Child, Member>;

 public:
  class Iterator {
   public:
    explicit Iterator(Value at) : at_(at) {}
    Child operator*() const {
      if constexpr (kKeyed) {
        return {.key = at_, .value = at_.next()};
      } else {
        return at_;
      }
    }
    void operator++() { at_ = kKeyed ? at_.next().next() : at_.next(); }
    bool operator==(const Iterator& other) const { return at_.index_ == other.at_.index_; }

   private:
    Value at_;
  };

  explicit Children(Value parent) : parent_(parent) {}

  [[nodiscard]] Iterator begin() const {
    return Iterator({*parent_.document_, parent_.index_ + 1});
  }
  [[nodiscard]] Iterator end() const { return Iterator(parent_.next()); }
  /// Takes a walk over them.
  [[nodiscard]] std::size_t count() const {
    std::size_t count = 0;
    for (Iterator at = begin(); at != end(); ++at) ++count;
    return count;
  }

 private:
  Value parent_;
};

class Document {
 public:
  /// Throws `SceneError` unless `bytes` are JSON5. They must outlive the document.
  Document(std::string_view name, std::string_view bytes)
      : source_(std::string(name), bytes), nodes_(parse(source_)) {}

  [[nodiscard]] Value root() const { return {*this, 0}; }

  /// Parses one more text, whose values a `Draft` may mix in. Its mistakes are reported under
  /// `name` alone, with no line.
  Value attach(std::string name, std::string text);

  /// The first few, each with its place.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  Context context;

 private:
  friend class Value;
  friend class Draft;

  /// Offsets run on from the end of one text into the next.
  struct Attachment {
    Attachment(std::size_t first_offset, std::string name, std::string bytes)
        : start(first_offset), text(std::move(bytes)), source(std::move(name), text, false) {}

    std::size_t start;
    std::string text;
    Source source;
  };

  /// The text that an offset lies in, and the offset within it.
  [[nodiscard]] std::pair<const Source*, std::size_t> locate(std::size_t offset) const;

  Source source_;
  std::vector<Node> nodes_;
  std::list<Attachment> attachments_;
  mutable std::vector<std::string> warnings_;
};

/// A new root for a document, put together from its values in the order of a text.
class Draft {
 public:
  explicit Draft(Document& document) : document_(&document) {}

  /// A key, or a value with all that is inside it.
  void copy(Value value);
  /// Starts a list or an object like `container`, but empty. What it returns is for `close`.
  std::size_t open(Value container);
  void close(std::size_t opened) { nodes_[opened].end = static_cast<std::uint32_t>(nodes_.size()); }
  /// Earlier values of the document are void after this.
  void replace_root() && { document_->nodes_ = std::move(nodes_); }

 private:
  Document* document_;
  std::vector<Node> nodes_;
};

inline const Context& Value::context() const { return document_->context; }
inline Node Value::node() const { return document_->nodes_[index_]; }

}  // namespace carom::json5
