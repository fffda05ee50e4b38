// A parsed JSON5 text, in which every value can say where it stands.
#pragma once

#include "scene/parser.hpp"
#include "scene/source.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace carom::json5 {

enum class Kind : std::uint8_t { kNull, kBool, kNumber, kString, kList, kObject };

class Document;
struct Member;
template <typename Child>
class Children;

/// A handle that lasts as long as its document. Asking it for the wrong kind throws `SceneError`.
class Value {
 public:
  Value(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string string() const;
  [[nodiscard]] Children<Value> items() const;
  /// Keys are not checked for repeats here: that is for whoever knows which spellings mean the
  /// same.
  [[nodiscard]] Children<Member> members() const;

  /// Throws `SceneError` about this value, or about the field `inner` that it leaves out.
  [[noreturn]] void fail(std::string_view reason, std::string_view inner = {}) const;
  /// Throws "must be `wanted`, got ...".
  [[noreturn]] void must_be(std::string_view wanted) const;

 private:
  template <typename Child>
  friend class Children;
  friend struct Member;

  [[nodiscard]] Node node() const;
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

 private:
  friend class Value;
  friend struct Member;

  Source source_;
  std::vector<Node> nodes_;
};

inline Node Value::node() const { return document_->nodes_[index_]; }

}  // namespace carom::json5
