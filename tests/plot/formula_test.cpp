// Reading formulas, and the round numbers and colours of a plot.

#include "app/plot/formula.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <format>

#include "app/plot/color_map.hpp"
#include "app/plot/ticks.hpp"

namespace diorama::app {
namespace {

using testing::HasSubstr;

constexpr double x = 2, y = 3, z = -5, t = 0.5;

Result<Formula> parse(std::string_view text) { return Formula::parse(Excerpt(text), "xyzt"); }

TEST(Formula, IsReadAsPeopleTypeIt) {
  const std::vector<std::pair<std::string, double>> cases{{"2x", 4},
                                                          {"3(x+1)", 9},
                                                          {"(x+1)(y+1)", 12},
                                                          {"xy", 6},
                                                          {"x y", 6},
                                                          {"2pix", 4 * std::numbers::pi},
                                                          {"x**y", 8},
                                                          {"-x^2", -4},
                                                          {"-x**2", -4},
                                                          {"2^-x", 0.25},
                                                          {"2^-x*y", 0.75},
                                                          {"x^y^2", 512},
                                                          {"x--y", 5},
                                                          {"+x", 2},
                                                          {"1/2x", 1},
                                                          {"x^2y", 12},
                                                          {"8/x/x", 2},
                                                          {"ln(e)", 1},
                                                          {"log(e^x)", 2},
                                                          {"log10(1000)", 3},
                                                          {"log2(8)", 3},
                                                          {"2e", 2 * std::numbers::e},
                                                          {"2e-x", 2 * std::numbers::e - 2},
                                                          {"2e-1", 0.2},
                                                          {"1E3", 1000},
                                                          {".5x", 1},
                                                          {"5.x", 10},
                                                          {"exp(x)", std::exp(x)},
                                                          {"ex", std::numbers::e * x},
                                                          {"xsin(y)", x * std::sin(y)},
                                                          {"tan(t)t", std::tan(t) * t},
                                                          {"Sin(X)COS(Y)", std::sin(x) * std::cos(y)},
                                                          {"sin (x)", std::sin(x)},
                                                          {"sinh(x)", std::sinh(x)},
                                                          {"sin^2(x)+cos²(x)", 1},
                                                          {"|z|", 5},
                                                          {"|x||z|", 10},
                                                          {"||z|-8|", 3},
                                                          {"2|x-|z||", 6},
                                                          {"[x+{y}]2", 10},
                                                          {"πx²", 4 * std::numbers::pi},
                                                          {"−x×y÷4", -1.5},
                                                          {"√(x·8)", 4},
                                                          {"x.^2.*y", 12},
                                                          {" x\t+\ny\r\n", 5},
                                                          {"max(x,y,z)", 3},
                                                          {"min(x, y, z)", -5},
                                                          {"hypot(x,y,6)", 7},
                                                          {"mod(z,y)", 1},
                                                          {"atan2(y,x)", std::atan2(y, x)},
                                                          {"x>y?1:z<0?2:3", 2},
                                                          {"x<y?x:sqrt(z)", 2},
                                                          {"x>y?sqrt(z):y", 3},
                                                          {"(x<y&&z>0)+2(x==2||y!=3)", 2},
                                                          {"gamma(5)", 24},
                                                          {"sin x cos y", std::sin(x) * std::cos(y)},
                                                          {"sinxcosy", std::sin(x) * std::cos(y)},
                                                          {"sin 2x^2+1", std::sin(8) + 1},
                                                          {"cos2x", std::cos(4)},
                                                          {"sin x/x", std::sin(x) / x},
                                                          {"cos pi x", 1},
                                                          {"sin x e^y", std::sin(x) * std::exp(y)},
                                                          {"sin x (y+1)", 4 * std::sin(x)},
                                                          {"exp -xy", std::exp(-6)},
                                                          {"ln|z|", std::log(5)},
                                                          {"|cos x|", -std::cos(x)},
                                                          {"ln exp x - 1", 1},
                                                          {"max(ln x, ln y)", std::log(y)},
                                                          {"sin²x+cos^2 x", 1},
                                                          {"√x√8", 4},
                                                          {"sin^-1(t)", std::numbers::pi / 6},
                                                          {"cos⁻¹t", std::numbers::pi / 3},
                                                          {"x¹⁰+x⁻¹y", 1025.5},
                                                          {"½x", 1},
                                                          {"np.sin(x)*Math.PI", std::sin(x) * std::numbers::pi},
                                                          {"\\sqrt{x}\\cdot\\left(y\\right)", 3 * std::sqrt(x)},
                                                          {"(z-3)^(1/3)", -2},
                                                          {"(z-3)^(2/3)", 4},
                                                          {"z^-1", -0.2},
                                                          {"z^4", 625},
                                                          {"sqrt^10(x)", 32},
                                                          {"sqrt^{4}x", 4}};
  for (const auto& [text, value] : cases) {
    const auto formula = parse(text);
    ASSERT_TRUE(formula) << formula.error().message;
    EXPECT_NEAR(formula->at(t).at({x, y, z}), value, 1e-12) << text;
  }
}

TEST(Formula, WhatIsUndefinedStaysSo) {
  for (const char* text : {"max(sqrt(z),1)", "min(1,ln(z))", "sqrt(z)>0?1:2", "sign(sqrt(z))", "z^0.5", "z^(1/y)"})
    EXPECT_TRUE(std::isnan(parse(text)->at(t).at({x, y, z}))) << text;
}

TEST(Formula, AFaultHasACaretUnderIt) {
  const std::vector<std::pair<std::string, std::size_t>> cases{
      {"sin(x", 3}, {"x+*y", 2},        {"2x+", 3},        {"2x(y+)", 5},  {"x)", 1},    {"(x]", 2}, {"3xy+foo(x)", 4},
      {"x+sin", 5}, {"log3(x)", 3},     {"log25x", 4},     {"sin x,y", 5}, {"sin*x", 3}, {"x2", 1},  {"1 2", 2},
      {"0,5", 1},   {"2x+atan2(x)", 3}, {"1+sin(x,y)", 2}, {"x>0?1", 3},   {"π²+§", 3},  {"", 0}};
  for (const auto& [text, column] : cases) {
    const auto formula = parse(text);
    ASSERT_FALSE(formula) << text;
    EXPECT_THAT(formula.error().message, HasSubstr(std::format("\n  {}\n  {:{}}^", text, "", column)));
  }
  EXPECT_THAT(parse("w").error().message, testing::AllOf(HasSubstr("x y z t pi"), HasSubstr(" sqrt ")));
  EXPECT_THAT(parse("x\x1b[2J").error().message, testing::Not(HasSubstr("\x1b")));
}

RC_GTEST_PROP(Formula, AnyTextFailsOrGivesALatticeTheValuesOfItsPoints, ()) {
  const auto piece =
      rc::gen::element<std::string>("x", "y", "z", "t", "2", "+", "-", "*", "/", "^", "(", ")", "|", ",", "sin(", "cos",
                                    " ", "²", "max(", "<", "?", ":", "(x<y?z:t)", "hypot(x,z)", "&&");
  const std::array xs{-1.0, 0.5, 2.0}, ys{0.25, 3.0, 1.0}, zs{-2.0, 1.5, 0.0};
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::string text;
    for (const std::string& each : *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(piece)))
      text += each;
    const auto formula = parse(text);
    if (!formula) {
      RC_ASSERT(formula.error().message.contains('^'));
      continue;
    }
    std::array<double, 27> values{};
    formula->fill({xs, ys, zs}, t, values);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double alone = formula->at(t).at({xs[i % 3], ys[i / 3 % 3], zs[i / 9]});
      RC_ASSERT(values[i] == alone || (std::isnan(values[i]) && std::isnan(alone)));
    }
  }
}

RC_GTEST_PROP(Ticks, AreFewAndReadBackAsTheirValues, ()) {
  const double scale = std::pow(10.0, *rc::gen::inRange(-30, 30)),
               low = *rc::gen::inRange(-1'000'000, 1'000'000) * scale;
  const Interval range{low, low + *rc::gen::inRange(1, 10'000) * scale}, rounded = rounded_out(range);
  const double step = tick_step(range);
  const std::vector<double> ticks = ticks_in(range, step);
  RC_ASSERT(ticks.size() >= 2U && ticks.size() <= 7U);
  for (const double tick : ticks) RC_ASSERT(std::abs(std::stod(tick_label(tick, step)) - tick) < step * 1e-6);
  RC_ASSERT(rounded.low <= range.at(1e-6) && rounded.high >= range.at(1 - 1e-6) && rounded.size() < 1.2 * range.size());
}

TEST(Ticks, AreWrittenShort) {
  EXPECT_EQ(tick_label(0.1 * 3, 0.1), "0.3");
  EXPECT_EQ(tick_label(-1e-17, 0.5), "0");
  EXPECT_EQ(tick_label(1, 0.5), "1");
  EXPECT_EQ(tick_label(2500, 500), "2500");
  EXPECT_EQ(tick_label(1.5e21, 5e20), "1.5e21");
  EXPECT_EQ(tick_label(-2e-7, 1e-7), "-2e-7");
}

TEST(ColorMap, GrowsLighterByEvenSteps) {
  // CIE lightness, which the map was not made with.
  const auto lightness = [](int step) {
    return 116 * std::cbrt(glm::dot(Vec3(to_linear(mapped_color(static_cast<float>(step) / 16))),
                                    Vec3{0.2126, 0.7152, 0.0722})) -
           16;
  };
  const double mean = (lightness(16) - lightness(0)) / 16;
  EXPECT_GT(mean, 3);
  for (int step = 0; step < 16; ++step) EXPECT_NEAR(lightness(step + 1) - lightness(step), mean, 0.35 * mean) << step;
}

}  // namespace
}  // namespace diorama::app
