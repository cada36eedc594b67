#include <condition_variable>
#include <diorama/runtime/clock.hpp>
#include <mutex>

namespace diorama {

void SteadyClock::sleep_until(Seconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable stopped;
  const std::stop_callback wake(stop, [&] {
    const std::scoped_lock lock(mutex);
    stopped.notify_one();
  });
  std::unique_lock lock(mutex);
  if (time > now()) stopped.wait_for(lock, time - now(), [&] { return stop.stop_requested(); });
}

}  // namespace diorama
