// The one function that the module exports. Every exception ends here.
#include <carom/error.hpp>

#include <cstdint>
#include <exception>
#include <new>

#include "call.hpp"
#include "runtime.hpp"

namespace carom::web {
namespace {

void list_operations(Call& call);

void make_room_for_text(Call& call) {
  Call::text().resize(static_cast<std::size_t>(call.number()));
  Call::reply(reinterpret_cast<std::uintptr_t>(Call::text().data()));
}

// JavaScript knows the first by its number, 0, and asks it for the rest.
constexpr Operation kModuleOperations[]{
    {"operations", list_operations},
    {"textRoom", make_room_for_text},
    {"bytesInUse", [](Call&) { Call::reply(bytes_in_use()); }},
};

std::vector<Operation> operations;

void list_operations(Call& /*call*/) {
  std::string names;
  for (const Operation& operation : operations) names.append(operation.name).append(" ");
  Call::reply_text(names);
}

void gather_operations() {
  for (const auto table : {std::span<const Operation>(kModuleOperations), world_operations(),
                           body_operations(), link_operations(), joint_operations(),
                           fixture_operations(), lesson_operations(), table_operations()}) {
    for (const Operation& operation : table) operations.push_back(operation);
  }
}

}  // namespace

extern "C" [[clang::export_name("call")]] const double* carom_call(std::size_t operation,
                                                                   Session* session, double id,
                                                                   double a, double b, double c,
                                                                   double d, double e) {
  if (operations.empty()) gather_operations();
  Call::start_reply();
  try {
    Call call(session, {id, a, b, c, d, e});
    operations[operation].run(call);
  } catch (const SceneError& error) {
    Call::fail({{"field", error.field()},
                {"reason", error.reason()},
                {"line", error.line()},
                {"column", error.column()},
                {"message", std::string(error.what())}});
  } catch (const Error& error) {
    Call::fail({{"field", error.field()}, {"reason", error.reason()}});
  } catch (const std::bad_alloc&) {
    Call::fail({{"field", std::string("world")}, {"reason", std::string("is out of memory")}});
  } catch (const std::exception& error) {
    Call::fail({{"field", std::string("engine")}, {"reason", std::string(error.what())}});
  }
  return Call::finished_reply();
}

}  // namespace carom::web
