#pragma once

#include <csignal>

namespace diorama {

/// Blocks all signals in the calling thread for its lifetime, so that no handler sees a half-updated terminal state.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_mask_);
  }
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr); }
  SignalBlock(const SignalBlock&) = delete;
  SignalBlock& operator=(const SignalBlock&) = delete;

 private:
  sigset_t previous_mask_{};
};

}  // namespace diorama
