#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <diorama/formats/model.hpp>
#include <fstream>

#include "support/pty.hpp"

namespace diorama::test {

/// Runs `diorama plot` in a folder of its own.
class Plot : public testing::Test {
 public:
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("diorama-plot-" + std::to_string(getpid()));

  Plot() { std::filesystem::create_directory(folder); }
  ~Plot() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& text) const { std::ofstream(folder / name) << text; }

  Outcome run(const std::string& arguments) const {
    return run_shell("cd '" + folder.string() + "' && '" COMMAND "' plot " + arguments);
  }

  std::string out(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
    return outcome.out;
  }

  /// Saves the plot's mesh, and reads it back.
  Measures saved(const std::string& arguments, const std::string& name = "mesh.obj") const {
    out(arguments + " -o " + name);
    const auto model = load(folder / name);
    return model ? measure(*model) : Measures{};
  }

  void expect_refusal(const std::string& arguments, int status, const std::string& cause) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
};

}  // namespace diorama::test
