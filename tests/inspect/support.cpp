#include "support.hpp"

#include <unistd.h>

#include <format>
#include <fstream>

namespace diorama::test {

std::string box_obj(glm::dvec3 from, glm::dvec3 to, bool closed) {
  std::string text;
  for (int i = 0; i < 8; ++i) {
    const glm::dvec3 corner = glm::mix(from, to, glm::bvec3(i & 1, i & 2, i & 4));
    text += std::format("v {} {} {}\n", corner.x, corner.y, corner.z);
  }
  text += "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
  return closed ? text + "f -6 -2 -1 -5\n" : text;
}

CommandTest::CommandTest()
    : folder(std::filesystem::temp_directory_path() / std::format("diorama-inspect-{}", getpid())) {
  std::filesystem::create_directories(folder / ".bin");
  std::filesystem::create_symlink(COMMAND, folder / ".bin/diorama");
  write("box.obj", box_obj({0, 0, 0}, {2, 3, 4}));
  write("pair.obj", std::format("o left\n{}o right\n{}", box_obj({0, 0, 0}, {1, 1, 1}), box_obj({2, 0, 0}, {3, 2, 1})));
}

CommandTest::~CommandTest() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

void CommandTest::write(const std::string& name, std::string_view text) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name) << text;
}

std::string CommandTest::in_folder(const std::string& line) const {
  return std::format("cd '{}' && export PATH=\"$PWD/.bin:$PATH\" HOME=\"$PWD\" && {}", folder.string(), line);
}

Outcome CommandTest::shell(const std::string& line) const { return run_shell(in_folder(line)); }

std::string CommandTest::out(const std::string& line) const {
  const Outcome outcome = shell(line);
  EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
  return outcome.out;
}

std::vector<std::string> CommandTest::session(const std::string& line) const {
  return {"/bin/sh", "-c", in_folder("exec " + line)};
}

Frame after_keys(Pty& pty, std::string_view keys) {
  pty.type(keys);
  EXPECT_TRUE(pty.wait_for_quiet());
  return pty.screen.frame();
}

std::string click(Point cell) { return std::format("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", cell.x + 1, cell.y + 1); }

}  // namespace diorama::test
