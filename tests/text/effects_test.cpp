#include <set>

#include "effects/effects.hpp"
#include "support/pty.hpp"
#include "text/canvas.hpp"

namespace diorama::test {
namespace {

class EachEffect : public testing::TestWithParam<std::size_t> {
 protected:
  std::unique_ptr<app::Show> build(const Text& text, const RenderOptions& options,
                                   const app::EffectSettings& settings) {
    auto show = std::make_unique<app::Show>(text, options, settings);
    app::all_effects.at(GetParam()).build(*show);
    return show;
  }

  static Frame frame_at(app::Show& show, double seconds) {
    show.seek(seconds);
    return must(render_to_frame(show.scene, show.camera, show.options));
  }
};

INSTANTIATE_TEST_SUITE_P(Effects, EachEffect, testing::Range<std::size_t>(0, app::all_effects.size()),
                         [](const auto& each) { return std::string(app::all_effects.at(each.param).name); });

TEST_P(EachEffect, MovesAtOnceLastsThreeSecondsAndEndsOnTheText) {
  const Text text = "Hello, 世界!\n  café";
  Frame expected({80, 24});
  expected.put_text({34, 11}, text);
  for (const auto& [mode, colors] :
       {std::pair{Mode::sextant, ColorDepth::truecolor}, {Mode::shade, ColorDepth::none}}) {
    const auto show = build(text, {.mode = mode, .colors = colors}, {.anchor = Vec2{0.5F}});
    const Frame first = frame_at(*show, 0);
    EXPECT_NE(first.to_string(), Frame({80, 24}).to_string());
    EXPECT_NE(first.to_string(), frame_at(*show, 0.9).to_string());
    EXPECT_FALSE(show->has_ended(3));
    EXPECT_EQ(frame_at(*show, show->timeline.duration() - 1e-3).to_string(), expected.to_string());
    EXPECT_EQ(frame_at(*show, 1e9).to_string(), expected.to_string());
    EXPECT_EQ(frame_at(*show, 0), first);
  }
}

TEST_P(EachEffect, LoopRepeatsItsAnimationAndOmitsTheEnding) {
  const auto single = build("Hello there", {}, {}), looping = build("Hello there", {}, {.loop = true});
  const std::string ending = frame_at(*single, 1e9).to_string(), blank = Frame({80, 24}).to_string();
  const double period = looping->timeline.duration();
  std::set<std::string> distinct_frames;
  for (const double phase : {0.13, 0.37, 0.71, 0.999}) {
    const std::string frame = frame_at(*looping, phase * period).to_string();
    EXPECT_THAT(frame, Not(testing::AnyOf(ending, blank))) << phase;
    EXPECT_EQ(frame_at(*looping, (1000 + phase) * period).to_string(), frame) << phase;
    distinct_frames.insert(frame);
  }
  EXPECT_GE(distinct_frames.size(), 3U);
}

TEST_P(EachEffect, PlaysOnAnyCanvasWithAnyText) {
  std::string page;
  for (int i = 0; i < 60; ++i) page += std::string(130, 'x') + '\n';
  for (const Size size : {Size{1, 1}, Size{3, 40}, Size{200, 2}, Size{40, 12}}) {
    for (const Text& text : {Text("a"), Text("漢"), Text("\n\n\n   z"), Text(page)}) {
      const auto show = build(text, {.size = size, .antialias = false}, {});
      for (const double share : {0.0, 0.5, 0.9, 1.0})
        EXPECT_EQ(frame_at(*show, share * show->timeline.duration()).size(), size);
    }
  }
}

Outcome effect_of(const std::string& text, const std::string& arguments) {
  return run_shell("printf '" + text + "' | " COMMAND " effect " + arguments);
}

TEST(EffectCommand, ListsTheEffects) {
  const Outcome listed = run_shell(COMMAND " effect");
  EXPECT_EQ(listed.status, 0);
  for (const std::string name :
       {"texture", "surfaces", "light", "camera", "logo", "die", "globe", "ticker", "wireframe"})
    EXPECT_THAT(listed.out, HasSubstr("\n  " + name + " "));
}

TEST(EffectCommand, APipeGetsTheTextUnlessAFrameIsSelected) {
  for (const std::string arguments : {"logo", "globe --loop", "die --anchor c", "camera", "ticker --size 4x1"})
    EXPECT_EQ(effect_of("Hello\\n  there\\n", arguments).out, "Hello\n  there\n") << arguments;
  for (const std::string option : {"--time 0", "--still", "--frames 1"})
    EXPECT_GE(std::ranges::count(effect_of("Hello", "globe " + option).out, '\n'), 23) << option;
}

TEST(EffectCommand, AnchorPlacesTheText) {
  EXPECT_EQ(effect_of("ab", "logo --size 4x3 --time 99").out, "ab  \n    \n    \n");
  EXPECT_EQ(effect_of("ab", "logo --size 4x3 --time 99 --anchor c").out, "    \n ab \n    \n");
  EXPECT_EQ(effect_of("ab", "logo --size 4x3 --time 99 --anchor se").out, "    \n    \n  ab\n");
}

TEST(EffectCommand, TextLargerThanTheCanvasIsPrintedWhole) {
  EXPECT_EQ(effect_of("one two three\\n2\\n3\\n", "globe --size 5x2 --time 99").out, "one two three\n2\n3\n");
  EXPECT_THAT(effect_of("1\\n2\\n3\\n", "globe --size 5x2 --time 99 --frames 2").out, testing::EndsWith("1\n2\n3\n"));
}

TEST(EffectCommand, KeepsColoursOnlyOnRequest) {
  const std::string red = "\\033[38;2;200;0;0mab", still = "die --size 2x1 --time 99 --color truecolor";
  EXPECT_EQ(effect_of(red, still).out, "ab\n");
  EXPECT_EQ(effect_of(red, still + " --keep-colors").out, "\x1b[38;2;200;0;0mab\x1b[0m\n");
}

TEST(EffectCommand, OptionsChooseWhatIsShown) {
  EXPECT_THAT(effect_of("QQQQ", "texture --still").out, HasSubstr("+---"));
  EXPECT_THAT(effect_of("QQQQ", "texture --text --still").out, HasSubstr("QQQQ"));
  EXPECT_THAT(effect_of("a", "light --symbols ░▒▓█ --still").out, HasSubstr("██"));
  EXPECT_NE(effect_of("a", "light --shape torus --still").out, effect_of("a", "light --still").out);
  // Half way round, the back is in view.
  EXPECT_THAT(effect_of("a", "camera --lesson world-light --time 3").out,
              AllOf(HasSubstr(" B "), HasSubstr("....."), Not(HasSubstr("@"))));
  EXPECT_THAT(effect_of("a", "camera --lesson camera-light --time 3").out, AllOf(HasSubstr(" B "), HasSubstr("@@@@@")));
}

TEST(EffectCommand, SaysWhatIsWrong) {
  const auto expect = [](const Outcome& outcome, int status, const std::string& words) {
    EXPECT_EQ(outcome.status, status) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(outcome.out, "");
  };
  expect(effect_of("", "globe"), 1, "standard input: the input is empty");
  expect(effect_of(" \\n\\033[0m", "globe"), 1, "empty");
  expect(effect_of("a", "globe --input /no/such"), 1, "/no/such: No such file");
  expect(effect_of("a", "globe --input /dev/zero"), 1, "limit");
  expect(effect_of("a", "glob"), 2, "globe");
  expect(effect_of("a", "globe --lesson orbit"), 2, "camera");
  expect(effect_of("a", "light --symbols 漢"), 2, "one column");
}

}  // namespace
}  // namespace diorama::test
