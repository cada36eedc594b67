#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <format>

#include "support/pty.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;

TEST(StandardError, AFailedWriteChangesNeitherTheOutputNorTheExitStatus) {
  std::array<int, 2> broken_pipe{};
  ASSERT_EQ(pipe(broken_pipe.data()), 0);
  close(broken_pipe[0]);
  for (const auto& [arguments, expected_status] : {std::pair{"info " INPUTS "missing-material.obj", 0},
                                                   {"demo --stats --size 8x4", 0},
                                                   {"info " INPUTS "bad-index.obj", 1},
                                                   {"--no-such-option", 2}}) {
    const Outcome reference = run_shell(std::format(COMMAND " {}", arguments));
    ASSERT_NE(reference.err, "") << arguments;
    for (const std::string& target :
         {std::string("&-"), std::string("/dev/full"), std::format("&{}", broken_pipe[1])}) {
      const Outcome outcome = run_shell(std::format("bash -c '" COMMAND " {} 2>{}'", arguments, target));
      EXPECT_EQ(outcome.status, expected_status) << arguments << " 2>" << target;
      EXPECT_EQ(outcome.out, reference.out);
    }
  }
  close(broken_pipe[1]);
}

TEST(StandardError, AClosedDescriptorIsNotReused) {
  Pty pty({"/bin/sh", "-c", "echo $$; exec " COMMAND " " INPUTS "bom.obj 2>&-"});
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  EXPECT_EQ(std::filesystem::read_symlink(std::format("/proc/{}/fd/2", std::stoi(pty.output))), "/dev/null");
}

TEST(StandardOutput, AClosedDescriptorIsAnError) {
  const Outcome outcome = run_shell(COMMAND " info " INPUTS "bom.obj >&-");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
}

}  // namespace
}  // namespace diorama::test
