// The snippets of docs/previews.md, in the programs that they are for.

#include <format>

#include "support.hpp"

namespace diorama::test {
namespace {

class Previews : public CommandTest {
 public:
  Previews() { write("models/-a box's.OBJ", box_obj({0, 0, 0}, {2, 3, 4})); }

  /// The fenced block of the page whose first line that is a comment says this.
  std::string snippet(const std::string& comment) const {
    return out(std::format(R"(awk -v RS='```[a-z]*\n' 'index($0, "# {}\n") {{ printf "%s", $0 }}' {})", comment,
                           ROOT "docs/previews.md"));
  }

  void install(const std::string& path) const {
    write(path, snippet("~/" + path));
    out("chmod +x " + path);
  }

  /// The box is whole, in colour, and in the middle of a pane that spans the right half.
  void expect_preview(const std::string& line) const {
    Pty pty(session(std::format("env -C models PWD=\"$PWD/models\" {}", line)), {100, 40});
    Box painted;
    EXPECT_TRUE(pty.wait_until([&] {
      painted = {};
      for (int i = 0; i < 50 * 38; ++i) {
        const Point place{50 + i % 50, 1 + i / 50};
        if (pty.screen.cell(place).background.a != 0) painted.add(Vec3(place.x, place.y, 0));
      }
      return painted.size().y > 12 && pty.wait_for_quiet();
    })) << pty.screen.text();
    EXPECT_NEAR(painted.center().x, 75, 3) << pty.screen.text();
    EXPECT_NEAR(painted.center().y, 20, 3) << pty.screen.text();
    EXPECT_GT(painted.size().x, 30);
    EXPECT_LT(painted.max.x, 98) << "a background runs on to the end of its line";
  }
};

TEST_F(Previews, InFzf) {
  write("pick", snippet("choose a model"));
  expect_preview("sh ../pick");
}

TEST_F(Previews, InLf) {
  install(".config/lf/lfrc");
  install(".config/lf/preview");
  // lf finds the home folder in the password file.
  out(R"(sed -i "s|~|$HOME|" .config/lf/lfrc)");
  expect_preview(R"(XDG_CONFIG_HOME="$HOME/.config" XDG_DATA_HOME="$HOME" lf -single)");
}

TEST_F(Previews, InRanger) {
  install(".config/ranger/rc.conf");
  install(".config/ranger/preview");
  // For root, ranger starts with previews off.
  expect_preview("ranger --cmd='set preview_files true' --cmd='set use_preview_script true'");
}

}  // namespace
}  // namespace diorama::test
