#pragma once

#include <gmock/gmock.h>

#include <diorama/core.hpp>

namespace diorama {

void PrintTo(const Color& color, std::ostream* out);
void PrintTo(const Frame& frame, std::ostream* out);

namespace test {

/// Runs a test once on each instruction set that the kernels have and the processor can run.
class OnEachTarget : public testing::TestWithParam<std::int64_t> {
 public:
  static std::vector<std::int64_t> targets();
  static std::string name_of(const testing::TestParamInfo<std::int64_t>& target);

 protected:
  void SetUp() override;
  void TearDown() override;
};

#define SUITE_ON_EACH_TARGET(suite)     \
  struct suite : test::OnEachTarget {}; \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::ValuesIn(suite::targets()), suite::name_of)

inline const RenderOptions aliased{.antialias = false};
inline const RenderOptions unlit{.lighting = Unlit{}, .antialias = false};

/// Looks along -z at x and y from -1 to 1, in a square viewport.
inline const Camera square_on{.lens = Orthographic{2}};

/// The value of a result; its error ends the test.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

Samples pixels(const Scene& scene, const Camera& camera, const RenderOptions& options, Size size);
Scene scene_of(NodeData node);
int covered_count(const Samples& samples);
bool same(const Samples& a, const Samples& b);

/// The sRGB byte of linear light, by the formula of IEC 61966-2-1.
double srgb_of(double linear);

MATCHER_P2(IsCloseTo, color, steps, "") {
  const auto close = [&](int a, int b) { return std::abs(a - b) <= steps; };
  return close(arg.r, color.r) && close(arg.g, color.g) && close(arg.b, color.b) && close(arg.a, color.a);
}

MATCHER_P2(Fails, kind, words, "") {
  if (arg) return false;
  *result_listener << arg.error().message;
  return arg.error().kind == kind && arg.error().message.contains(words);
}

}  // namespace test
}  // namespace diorama
