#pragma once

#include <array>
#include <functional>

namespace bench {

/// Draws frame number `i`.
using Work = std::function<void(int)>;

/// Milliseconds for one call.
double time_once(const std::function<void()>& work);

/// The median milliseconds a frame of two pieces of work, which take turns so that both meet the same machine.
std::array<double, 2> race(const Work& first, const Work& second);

}  // namespace bench
