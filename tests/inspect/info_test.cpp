// `info`, and the options that inspect a still.

#include <format>

#include "support.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Info = CommandTest;
using Stills = CommandTest;

TEST_F(Info, ListsMeasuresPartsAndMaterials) {
  write("red.mtl", "newmtl red\nKd 1 0 0\n");
  write("two.obj", std::format("mtllib red.mtl\no base\n{}o lid\nusemtl red\n{}", box_obj({0, 0, 0}, {2, 3, 4}),
                               box_obj({0, 4, 0}, {2, 5, 4})));
  const std::string text = out("diorama info two.obj");
  EXPECT_THAT(text, HasSubstr("Size        2 x 5 x 4\n"));
  EXPECT_THAT(text, HasSubstr("Area        80\nVolume      32\nWatertight  yes\n"
                              "Parts       1 base (12 triangles)\n            2 lid (12 triangles)\n"));
  EXPECT_THAT(text, HasSubstr("#ff0000 (1 part)\n"));
  EXPECT_THAT(out("diorama info --json two.obj"),
              HasSubstr(R"({"name": "lid", "triangles": 12, "lines": 0, "points": 0}])"));
}

TEST_F(Info, CountsOpenEdgesAndGivesUnits) {
  write("open.obj", box_obj({0, 0, 0}, {1, 1, 1}, false));
  const std::string text = out("diorama info open.obj");
  EXPECT_THAT(text, HasSubstr("no: 4 open edges, 0 non-manifold edges"));
  EXPECT_THAT(text, Not(HasSubstr("Volume")));
  EXPECT_THAT(out("diorama info " ROOT "tests/formats/inputs/parts.3mf"), HasSubstr(" mm³"));
}

TEST_F(Info, WritesMillionsInFull) {
  write("large.obj", box_obj({0, 0, 0}, {250, 250, 250}));
  EXPECT_THAT(out("diorama info large.obj"), HasSubstr("Volume      15625000\n"));
}

TEST_F(Info, ALongListIsCutShortAndNamesStayText) {
  std::string many;
  for (int i = 0; i < 50; ++i) many += std::format("o \x1b[2J{}\n{}", i, box_obj({2 * i, 0, 0}, {2 * i + 1, 1, 1}));
  write("many.obj", many);
  EXPECT_THAT(out("diorama info many.obj"), testing::AllOf(HasSubstr("and 30 more"), Not(HasSubstr("\x1b"))));
}

const std::string from_the_front =
    " --ortho --eye 1,1.5,12 --target 1,1.5,10.5 --fov 90 --size 2x3 --cell-aspect 1 --mode fixed --char x";

TEST_F(Stills, ASectionKeepsWhatIsAtOrBelowItsValue) {
  EXPECT_EQ(out("diorama box.obj --section y=1" + from_the_front), "  \n  \nxx\n");
  EXPECT_EQ(out("diorama box.obj --section ' Y >= 1'" + from_the_front), "xx\nxx\n  \n");
  write("far.obj", box_obj({0, 0, 1e8}, {2, 3, 1e8 + 4}));
  EXPECT_EQ(out("diorama far.obj --section z=100000001 --color truecolor"),
            out("diorama box.obj --section z=1 --color truecolor"));
}

TEST_F(Stills, ASectionThatMissesSaysWhereTheModelIs) {
  EXPECT_EQ(shell("diorama box.obj --section z=-1").err,
            "diorama: warning: section z=-1 misses the model, which spans 0 to 4\n");
  EXPECT_EQ(shell("diorama box.obj --section z=4").err, "");
}

TEST_F(Stills, OnlyASolidIsCapped) {
  write("open.obj", box_obj({0, 0, 0}, {2, 3, 4}, false));
  const auto middle = [&](const std::string& file) {
    Screen screen({21, 12});
    screen.feed_lines(out("diorama --section z=1 --eye 1,1.5,9 --size 21x11 --mode fixed --color truecolor " + file));
    const Color color = screen.cell({10, 5}).foreground;
    return static_cast<float>(color.r) / color.g;
  };
  EXPECT_GT(middle("box.obj"), 2);
  EXPECT_LT(middle("open.obj"), 1.5);
}

TEST_F(Stills, HiddenPartsAreAsIfTheFileLackedThem) {
  write("right.obj", box_obj({2, 0, 0}, {3, 2, 1}));
  const std::string alone = out("diorama right.obj");
  for (const char* how : {"--hide left", "--hide 1", "--only right", "--only 1-2 --hide 1", "--only 'right, 2'"}) {
    EXPECT_EQ(out(std::format("diorama pair.obj {}", how)), alone) << how;
  }
  EXPECT_EQ(out("diorama box.obj right.obj --hide box.obj"), alone);
}

TEST_F(Stills, AidsAddToThePictureAndLeaveTheCameraAlone) {
  write("open.obj", box_obj({0, 0, 0}, {2, 3, 4}, false));
  const std::string line = "diorama open.obj --mode fixed --char x --color truecolor ";
  Screen plain({80, 25});
  plain.feed_lines(out(line));
  for (const char* aid : {"--grid", "--axes", "--flaws"}) {
    Screen aided({80, 25});
    aided.feed_lines(out(line + aid));
    EXPECT_NE(aided.frame(), plain.frame()) << aid;
    EXPECT_EQ(aided.cell({40, 15}), plain.cell({40, 15})) << aid;
  }
  EXPECT_EQ(out("diorama box.obj --flaws"), out("diorama box.obj"));
}

TEST_F(Stills, WrongUsageNamesTheOption) {
  for (const std::string wrong :
       {"--section z", "--section w=1", "--section z=", "--section ''", "--section z=nan", "--hide middle", "--only 3",
        "--hide 2-1", "--hide ''", "--shading flat", "--watch --still", "--step -", "--generate csh"}) {
    const Outcome outcome = shell("diorama pair.obj " + wrong);
    EXPECT_EQ(outcome.status, 2) << wrong;
    EXPECT_THAT(outcome.err, HasSubstr(wrong.substr(0, wrong.find(' '))));
  }
}

}  // namespace
}  // namespace diorama::test
