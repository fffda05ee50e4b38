#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace carom::bench {

/// A program that is told lines and answers in numbers. It must end when its input does.
class Child {
 public:
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Both throw if the program has ended.
  void tell(std::string_view line);
  double read_number();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  [[noreturn]] void fail() const;

  std::vector<std::string> command_;
  File input_{nullptr, std::fclose};
  File output_{nullptr, std::fclose};
  pid_t process_ = 0;
};

}  // namespace carom::bench
