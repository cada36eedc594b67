#include "timing.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace bench {

double time_once(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::array<double, 2> race(const Work& first, const Work& second) {
  constexpr int rounds = 4;
  constexpr double round_ms = 100;
  constexpr int stride = 37;  // Frames are a degree apart; this spreads even a few of them over the whole turn.
  std::array<std::vector<double>, 2> times;
  for (int round = 0; round < rounds; ++round) {
    for (int side = 0; side < 2; ++side) {
      const Work& work = side == 0 ? first : second;
      work(0);
      for (double spent = 0; spent < round_ms; spent += times[side].back()) {
        times[side].push_back(time_once([&] { work(static_cast<int>(times[side].size()) * stride % 360); }));
      }
    }
  }
  for (auto& side : times) std::ranges::sort(side);
  return {times[0][times[0].size() / 2], times[1][times[1].size() / 2]};
}

}  // namespace bench
