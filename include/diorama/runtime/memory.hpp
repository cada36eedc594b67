#pragma once

#include <deque>
#include <diorama/runtime/clock.hpp>
#include <diorama/runtime/sink.hpp>

// Stand-ins for testing a program that runs a loop. ManualClock is the third.

namespace diorama {

/// Keeps every frame.
class MemorySink final : public Sink {
 public:
  std::vector<Frame> frames;

  Result<> show(Picture& picture) override {
    frames.push_back(picture.frame());
    return {};
  }
};

/// Gives one event of `input` each time that it is asked, and closes when a loop would otherwise wait for ever.
class MemoryTerminal final : public Terminal {
 public:
  std::deque<Event> input;
  std::string output;

  explicit MemoryTerminal(Size size = {80, 24}, const Capabilities& capabilities = {})
      : size_(size), capabilities_(capabilities) {}

  void resize(Size size) {
    size_ = size;
    input.emplace_front(ScreenLost{});
  }

  Size size() const override { return size_; }
  Capabilities capabilities() const override { return capabilities_; }

  Result<> write(std::string_view bytes) override {
    output += bytes;
    return {};
  }

  Result<> wait(std::optional<Seconds> timeout, const std::stop_token& /*stop*/, std::vector<Event>& events) override {
    if (!input.empty()) {
      events.push_back(input.front());
      input.pop_front();
    } else if (!timeout) {
      events.emplace_back(Closed{});
    }
    return {};
  }

 private:
  Size size_;
  Capabilities capabilities_;
};

}  // namespace diorama
