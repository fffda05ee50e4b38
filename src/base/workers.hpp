#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace carom {

/// Shares tasks among threads. Callers cut their work into tasks without regard to the number of
/// threads, and combine the results in task order: that is what keeps the bits the same.
///
/// Threads work in pairs, from the two ends of a run of tasks until they meet. So a slow core gets
/// fewer tasks, and yet each gets much the same ones every time, whose data is in its cache.
class Workers {
 public:
#ifdef __wasm__
  static constexpr bool kMayShare = false;  // Which spares a second copy of every task.
#else
  static constexpr bool kMayShare = true;
#endif

  /// Items in a chunk: few enough that threads get even shares of a few thousand.
  static constexpr std::size_t kChunk = 1024;

  /// With `limit` 0, one thread for each core, up to 128. Threads start when they are first needed.
  explicit Workers(int limit = 0);
  Workers(const Workers& other);
  Workers& operator=(const Workers& other);
  Workers(Workers&& other) noexcept;
  Workers& operator=(Workers&& other) noexcept;
  ~Workers();

  /// How many threads may run at once.
  [[nodiscard]] std::size_t count() const;

  /// Calls `task(index)` for each index below `count`. Together the tasks cover `items` items.
  template <typename Task>
  void for_each(std::size_t count, std::size_t items, const Task& task) {
    if (!kMayShare || items < kFewestSharedItems || limit_ == 1) {
      for (std::size_t index = 0; index < count; ++index) task(index);
      return;
    }
    share(count, &task, [](const void* erased, std::size_t index) {
      (*static_cast<const Task*>(erased))(index);
    });
  }

  /// Calls `task(chunk, begin, end)` for each of the chunk_count(count) chunks of [0, count).
  template <typename Task>
  void for_chunks(std::size_t count, const Task& task) {
    for_each(chunk_count(count), count, [&](std::size_t chunk) {
      task(chunk, static_cast<std::uint32_t>(chunk * kChunk),
           static_cast<std::uint32_t>(std::min(count, (chunk + 1) * kChunk)));
    });
  }

  /// Calls `visit(item)` for each item below `count`, a chunk at a time.
  template <typename Visit>
  void for_items(std::size_t count, const Visit& visit) {
    for_chunks(count, [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t item = begin; item < end; ++item) visit(item);
    });
  }

  static constexpr std::size_t chunk_count(std::size_t count) {
    return (count + kChunk - 1) / kChunk;
  }

 private:
  // With fewer items, waking a thread costs more than it saves.
  static constexpr std::size_t kFewestSharedItems = 4 * kChunk;

  using Call = void (*)(const void* task, std::size_t index);
  void share(std::size_t count, const void* task, Call call);

  struct Arena;
  int limit_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace carom
