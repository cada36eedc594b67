// From bytes to letters, and from letters to a terminal.

#include "support/screen.hpp"
#include "text/canvas.hpp"

namespace diorama::test {
namespace {

TEST(Reading, TextAsPeopleSaveItIsTheCleanText) {
  for (const Text text : {"café\nx   y", "café\nx   y\n", "\uFEFFcafé\r\nx\ty\r\n", "cafe\u0301\rx\ty",
                          "ca\u00adf\u200bé\n_\bx   y", "\x1b[1;31mcafé\x1b(B\x1b[m\nx   y"})
    EXPECT_THAT(lines_of(text), ElementsAre("café", "x   y"));
}

TEST(Reading, GraphemesTakeTheirColumns) {
  for (const auto& [text, columns] :
       {std::pair{"漢", 2}, {"q\u0323\u0307", 1}, {"👩‍👩‍👧", 2}, {"👍🏽", 2}, {"🇯🇵", 2}, {"❤️", 2}}) {
    EXPECT_EQ(Text(text).size(), (Size{columns, 1})) << text;
    EXPECT_THAT(lines_of(Text(text)), ElementsAre(text));
  }
  EXPECT_THAT(lines_of(Text("漢\tx")), ElementsAre("漢  x"));
  EXPECT_THAT(lines_of(Text("a\xffz")), ElementsAre("a\uFFFDz"));
}

TEST(Reading, EscapesAndControlsAreLeftOut) {
  for (const std::string noise : {"\x1b[2J", "\x1b[?1049h", "\x1b]0;title\a", "\x1b]8;;link\x1b\\", "\x1bPq#0\x1b\\",
                                  "\033c", "\a", "\x7f", "\u009b31m", "\u009d0;title\u009c", "\u202e"})
    EXPECT_THAT(lines_of(Text("a" + noise + "z")), ElementsAre("az"));
  EXPECT_THAT(lines_of(Text("a\x1b]0;never ended\nz")), ElementsAre("a", "z"));
}

RC_GTEST_PROP(Reading, NoBytesLetAControlThrough, ()) {
  const auto piece = rc::gen::oneOf(
      rc::gen::arbitrary<std::string>(),
      rc::gen::element<std::string>("\x1b", "\x1b[", "38;", "m", "\xc2", "\x9b", "\b", "漢", "\u200d", "\u0600"));
  std::string bytes;
  for (const std::string& each : *rc::gen::container<Lines>(piece)) bytes += each;
  const Text text(bytes, Text::Colors::keep);
  const Size size{*rc::gen::inRange(1, 9), *rc::gen::inRange(1, 9)};
  for (const Text& form : {text, text.wrapped(size), text.running(size), text.resized(size)}) {
    for (const std::string& line : lines_of(form)) RC_ASSERT(printable(line) == line);
  }
  RC_ASSERT(text.wrapped(size).size().width <= size.width);
  RC_ASSERT(text.resized(size).size() == size);
}

TEST(Reading, ColoursAreKeptOnlyOnRequest) {
  const std::string bytes = "\x1b[1;31ma\x1b[38;5;21;48;2;1;2;3mb\x1b[38:2::4:5:6;4:3mc\x1b[39md\x1b[0;92me\x1b[mf";
  const Text kept(bytes, Text::Colors::keep), dropped(bytes);
  std::vector<Color> colors, backgrounds;
  for (const Letter& letter : kept.row(0)) {
    colors.push_back(letter.color);
    backgrounds.push_back(letter.background);
  }
  const Color none{}, dark{1, 2, 3};
  EXPECT_THAT(colors, ElementsAre(Color{0xcd0000}, Color{0x0000ff}, Color(4, 5, 6), none, Color{0x00ff00}, none));
  EXPECT_THAT(backgrounds, ElementsAre(none, dark, dark, dark, none, none));
  EXPECT_EQ(to_ansi(dropped), "abcdef\n");
}

TEST(Reading, RefusesTooMuchAndUtf16) {
  EXPECT_THAT(Text::read(std::string(Text::max_bytes + 1, 'a')), Fails(ErrorKind::limit, "4 MiB"));
  EXPECT_THAT(Text::read("\xff\xfeh"), Fails(ErrorKind::bad_file, "UTF-16"));
}

TEST(Reading, WrapsAndRuns) {
  EXPECT_THAT(lines_of(Text("one two three\n\nlast").wrapped({7, 3})), ElementsAre("one two", "three", ""));
  EXPECT_THAT(lines_of(Text("漢字かな").wrapped({5, 3})), ElementsAre("漢字", "かな"));
  EXPECT_THAT(lines_of(Text(" a  b\nc").running({4, 3}, 2)), ElementsAre("a b", "c  a", " b c"));
  EXPECT_EQ(Text("ab  \n \n").trimmed().size(), (Size{2, 1}));
}

RC_GTEST_PROP(WideGlyphs, TerminalShowsEachFrameAfterAnyOther, ()) {
  constexpr Size size{9, 2};
  Screen screen(size);
  CellWriter writer;
  for (int i = 0; i < 6; ++i) {
    Frame frame(size);
    for (int count = *rc::gen::inRange(0, 12); count > 0; --count) {
      frame.put_text({*rc::gen::inRange(-1, 9), *rc::gen::inRange(0, 2)},
                     *rc::gen::element<std::string>("a", "漢", "字", "q\u0323", "x\u0323"));
    }
    screen.feed(writer.update(frame, ColorDepth::truecolor));
    Screen fresh({size.width, size.height + 1});
    fresh.feed_lines(frame.to_string() + '\n');
    for (int y = 0; y < size.height; ++y) RC_ASSERT(screen.line(y) == fresh.line(y));
    RC_ASSERT(writer.update(frame, ColorDepth::truecolor).empty());
  }
}

TEST(WideGlyphs, ChangedClusterIsWrittenAgain) {
  CellWriter writer;
  for (const std::string flag : {"🇯🇵", "🇫🇷"}) {
    Frame frame({4, 1});
    frame.put_text({}, flag);
    EXPECT_THAT(std::string(writer.update(frame, ColorDepth::none)), HasSubstr(flag));
    EXPECT_EQ(to_ansi(frame), flag + "  \n");
  }
}

}  // namespace
}  // namespace diorama::test
