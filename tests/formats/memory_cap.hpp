#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <diorama/base/threads.hpp>
#include <fstream>
#include <system_error>

namespace diorama::test {

/// While it exists, the process can map only 256 MiB more than when it was created.
class MemoryCap {
 public:
  MemoryCap() {
#ifdef __SANITIZE_ADDRESS__
    constexpr rlim_t extra_bytes = rlim_t{768} << 20;  // ASan keeps freed blocks mapped in its quarantine.
#else
    constexpr rlim_t extra_bytes = rlim_t{256} << 20;
#endif
    rlim_t page_count = 0;
    std::ifstream("/proc/self/statm") >> page_count;
    getrlimit(RLIMIT_AS, &previous_limit_);
    const rlimit limit{page_count * getpagesize() + extra_bytes, previous_limit_.rlim_max};
    if (setrlimit(RLIMIT_AS, &limit) != 0) throw std::system_error(errno, std::generic_category(), "setrlimit");
  }
  MemoryCap(const MemoryCap&) = delete;
  ~MemoryCap() { setrlimit(RLIMIT_AS, &previous_limit_); }

 private:
  ThreadLimit thread_limit_{1};  ///< Each new thread would map a stack and a malloc arena.
  rlimit previous_limit_{};
};

}  // namespace diorama::test
