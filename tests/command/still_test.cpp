// The command without a terminal.

#include <unistd.h>

#include <filesystem>

#include "support/drawing.hpp"
#include "support/png.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Runs in a folder of its own, where box.obj is the box from (0, 0, 0) to (2, 3, 4).
class Command : public testing::Test {
 public:
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("diorama-command-" + std::to_string(getpid()));

  Command() {
    std::filesystem::create_directory(folder);
    std::filesystem::copy(INPUTS "bom.obj", folder / "box.obj");
  }
  ~Command() override { std::filesystem::remove_all(folder); }

  Outcome shell(const std::string& line) const { return run_shell("cd '" + folder.string() + "' && " + line); }
  Outcome run(const std::string& arguments) const { return shell("'" COMMAND "' " + arguments); }

  std::string out(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
    return outcome.out;
  }

  Image png(const std::string& arguments) const { return decode_png(out(arguments + " -o out.png && cat out.png")); }
};

TEST_F(Command, APipeGetsOneStillInAscii) {
  const std::string text = out("box.obj");
  EXPECT_EQ(text.size(), 81 * 24);
  EXPECT_EQ(text.find_first_not_of(std::string(ascii_ramp) + "|/\\_\"',`\n"), std::string::npos);
  EXPECT_GT(std::ranges::count_if(text, [](char glyph) { return glyph > ' '; }), 400);
  EXPECT_EQ(out("view - < box.obj"), text);
  EXPECT_EQ(out("box.obj -o a.txt --color truecolor --mode ascii && cat a.txt"), text);
  EXPECT_EQ(out("box.obj -o a.ans && cat a.ans"), out("box.obj --color truecolor"));
}

TEST_F(Command, TheCameraIsInTheFilesOwnCoordinates) {
  // The face at z = 0.5 is 0.25 by 0.375, and seen from 0.5 away at 90 degrees it is 2 by 3 of 8 square cells.
  EXPECT_EQ(out(INPUTS "far-away.obj --eye 5000000,4000000,1 --target 5000000,4000000,0 --fov 90 --size 8x8 "
                       "--cell-aspect 1 --mode fixed --char x"),
            "        \n    xx  \n    xx  \n    xx  \n        \n        \n        \n        \n");
}

TEST_F(Command, EveryAwkwardFileThatLoadsIsDrawnLitAndFramed) {
  for (const char* name : {"solid-header.stl", "UPPER-CRLF.STL", "far-away.obj", "nan-vertex.obj", "big-endian.ply",
                           "concave-continued.obj"}) {
    const Image image = png(std::string(INPUTS) + name + " --pixels 64x48");
    EXPECT_GT(std::ranges::count_if(image.pixels, [](Color pixel) { return pixel.r > 100; }), 250) << name;
    for (int x = 0; x < 64; ++x) EXPECT_EQ(image.at(x, 0).a + image.at(x, 47).a, 0) << name;
  }
}

TEST_F(Command, APngShowsWhatTheCellsDo) {
  Screen screen({40, 16});
  screen.feed_lines(out("box.obj --size 40x15 --mode half --color truecolor --background '#203040'"));
  const Image image = png("box.obj --pixels 40x30 --background '#203040'");
  int different = 0;
  for (int i = 0; i < 40 * 30; ++i) {
    const Cell cell = screen.cell({i % 40, i / 80});
    const Color shown = cell.glyph == (i / 40 % 2 == 0 ? U'▀' : U'▄') ? cell.foreground : cell.background;
    different += testing::Value(shown, IsCloseTo(image.pixels[i], 1)) ? 0 : 1;
  }
  EXPECT_EQ(different, 0);
  const Image plain = png("box.obj");
  EXPECT_EQ(Size(plain.width, plain.height), Size(1280, 720));
  EXPECT_EQ(plain.at(0, 0).a, 0);
}

TEST_F(Command, ALightIsFixedToTheWorldOrTheCamera) {
  const std::string from_behind = "box.obj --pixels 9x9 --eye 1,1.5,-9 --light front";
  EXPECT_LT(png(from_behind).at(4, 4).r, 60);
  EXPECT_GT(png(from_behind + " --light-space camera").at(4, 4).r, 200);
}

TEST_F(Command, FramesAreCountedRepeatableAndEndOnTheStill) {
  const std::string view = "box.obj --size 40x15 --mode sextant --color truecolor --spin 90 ";
  const std::string bytes = out(view + "--frames 5 --fps 4 --time 1");
  EXPECT_EQ(out(view + "--frames 5 --fps 4 --time 1 --threads 1"), bytes);
  for (const std::string mark : {"\x1b[?2026h", "\x1b[?2026l"}) {
    int count = 0;
    for (std::size_t i = 0; (i = bytes.find(mark, i)) != std::string::npos; ++i) ++count;
    EXPECT_EQ(count, 5);
  }
  Screen played({40, 16}), still({40, 16});
  played.feed_lines(bytes);
  still.feed_lines(out(view + "--time 2"));
  EXPECT_EQ(played.frame(), still.frame());
  EXPECT_EQ(played.cursor(), still.cursor());
}

TEST_F(Command, SeveralFilesKeepTheirPlaces) {
  shell("printf 'v 4 0 0\\nv 6 0 0\\nv 6 3 0\\nv 4 3 0\\nf 1 2 3 4\\n' > beside.obj");
  EXPECT_EQ(out("box.obj beside.obj --ortho --eye 3,1.5,9 --target 3,1.5,8.5 --fov 90 --size 8x1 --cell-aspect 1 "
                "--mode fixed --char x"),
            " xx  xx \n");
}

TEST_F(Command, WrongUsageIsStatusTwoAndNamesTheOption) {
  for (const std::string wrong :
       {"--size 0x4", "--size 99999x9", "--mode best", "--eye 1,2", "--fov 200", "--ramp ''", "--light 0,0,0",
        "--background blue", "--frames 0", "--threads -1", "--time nan", "--nonsense", "--animation walk"}) {
    const Outcome outcome = run("box.obj " + wrong);
    EXPECT_EQ(outcome.status, 2) << wrong;
    EXPECT_THAT(outcome.err, HasSubstr(wrong.substr(0, wrong.find(' '))));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(run("info").status, 2);
  EXPECT_THAT(out("--help"), HasSubstr("--antialias"));
}

TEST_F(Command, FailedInputOrOutputIsStatusOneAndWarningsAreNot) {
  for (const char* failing : {"absent.obj", (INPUTS "bad-index.obj"), "box.obj -o no/such/folder.txt",
                              "box.obj > /dev/full", "box.obj --frames 2 > /dev/full"}) {
    const Outcome outcome = run(failing);
    EXPECT_EQ(outcome.status, 1) << failing;
    EXPECT_THAT(outcome.err, testing::StartsWith("diorama: "));
  }
  const Outcome warned = run("info --json " INPUTS "missing-material.obj");
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.err, HasSubstr("not here.mtl"));
  EXPECT_THAT(run("\"$(printf '\\033]0;x.obj')\"").err, Not(HasSubstr("\x1b")));
  EXPECT_THAT(run("demo --stats").err, HasSubstr("render"));
}

}  // namespace
}  // namespace diorama::test
