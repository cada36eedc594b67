#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace diorama {

/// How many threads can work at once.
std::size_t thread_count();

namespace detail {
void run_parallel(std::size_t count, const std::function<void(std::size_t)>& job);
}

/// Calls `job(i)` for each i below `count`, on any threads. A single job starts no thread, and nothing is allocated.
template <class Job>
void parallel_for(std::size_t count, const Job& job) {
  if (count == 1) {
    job(std::size_t{0});
  } else if (count > 1) {
    detail::run_parallel(count, std::cref(job));
  }
}

/// Calls `job(begin, end)` for each run of `grain` items below `count`. The runs do not depend on the threads.
template <class Job>
void parallel_ranges(std::size_t count, std::size_t grain, const Job& job) {
  parallel_for((count + grain - 1) / grain, [&](std::size_t i) { job(i * grain, std::min(count, (i + 1) * grain)); });
}

}  // namespace diorama
