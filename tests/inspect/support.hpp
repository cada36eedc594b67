#pragma once

#include <filesystem>

#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {

/// A box as OBJ faces, wound outwards. It has no top unless `closed`.
std::string box_obj(glm::dvec3 from, glm::dvec3 to, bool closed = true);

/// Runs in a folder of its own, with `diorama` on the path. There box.obj is the box from (0, 0, 0) to (2, 3, 4), and
/// pair.obj has the parts `left` and `right`.
class CommandTest : public testing::Test {
 public:
  const std::filesystem::path folder;

  CommandTest();
  ~CommandTest() override;

  void write(const std::string& name, std::string_view text) const;
  Outcome shell(const std::string& line) const;
  /// What a line that must succeed prints.
  std::string out(const std::string& line) const;
  /// A command that runs a line in a Pty.
  std::vector<std::string> session(const std::string& line) const;

 private:
  std::string in_folder(const std::string& line) const;
};

/// Types keys, and gives the screen once it is at rest.
Frame after_keys(Pty& pty, std::string_view keys);

/// The bytes of a click.
std::string click(Point cell);

}  // namespace diorama::test
