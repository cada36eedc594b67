#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <diorama/base/threads.hpp>
#include <future>
#include <vector>

namespace diorama {

ThreadLimit::ThreadLimit(int threads)
    : control_(
          std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, std::max(threads, 1))) {}

std::size_t thread_count() {
  return std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                               tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void detail::run_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see how a TBB that was built without it hands over work.
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min(count, thread_count()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < count; i = next++) job(i);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
#else
  // Isolated, so that a thread which waits here while it holds a mesh's cache lock takes no job that needs the lock.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner{}); });
#endif
}

}  // namespace diorama
