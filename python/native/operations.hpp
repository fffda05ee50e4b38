// What Python may do with a scene, by name. An operation is mostly a member of World as it stands:
// its signature says how to read the arguments and write the reply.
#pragma once

#include "call.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>

namespace carom::python {

using Operation = std::function<void(Call&)>;
using Operations = std::unordered_map<std::string, Operation>;

/// Throws `Error` if there is none.
const Operation& operation_named(const std::string& name);

/// Lists those whose first arguments are of the types `Subject`: one kind of id, or none. That
/// picks among World's overloads.
template <typename... Subject>
class Members {
 public:
  Members(Operations& operations, std::string prefix)
      : operations_(operations), prefix_(std::move(prefix)) {}

  void custom(const std::string& name, Operation operation) {
    operations_[prefix_ + name] = std::move(operation);
  }

  template <typename Result, typename... Rest>
  void method(const std::string& name, Result (World::*member)(Subject..., Rest...)) {
    add<Result, Rest...>(name, member);
  }
  template <typename Result, typename... Rest>
  void method(const std::string& name, Result (World::*member)(Subject..., Rest...) const) {
    add<Result, Rest...>(name, member);
  }
  template <typename Result, typename... Rest>
  void method(const std::string& name, Result (*function)(World&, Subject..., Rest...)) {
    add<Result, Rest...>(name, function);
  }

  template <typename Result>
  void reading(const std::string& name, Result (World::*get)(Subject...) const) {
    add<Result>(name, get);
  }

  template <typename Result, typename Value>
  void setting(const std::string& name, Result (World::*get)(Subject...) const,
               void (World::*set)(Subject..., Value)) {
    reading(name, get);
    add<void, Value>("set_" + name, set);
  }

 private:
  /// What holds an argument.
  template <typename T>
  using Stored =
      std::conditional_t<std::is_same_v<T, std::string_view>, std::string, std::remove_cvref_t<T>>;

  template <typename Result, typename... Rest>
  void add(const std::string& name, auto function) {
    custom(name, [function](Call& call) {
      // Braces read them in order.
      const std::tuple<World&, Subject..., Stored<Rest>...> arguments{
          call.world(), call.take<Subject>()..., call.take<Stored<Rest>>()...};
      if constexpr (std::is_void_v<Result>) {
        std::apply(function, arguments);
      } else {
        call.reply(std::apply(function, arguments));
      }
    });
  }

  Operations& operations_;
  std::string prefix_;
};

}  // namespace carom::python
