#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

/// What `scripts/bench` passes on: COMMAND [--only TEXT] [MODEL...]
struct Arguments {
  std::string command, only;
  std::vector<std::string> models;

  Arguments(int argc, char** argv) {
    if (argc < 2) throw std::runtime_error("the first argument must be the path of diorama");
    command = argv[1];
    for (int i = 2; i < argc; ++i) {
      if (argv[i] == std::string_view("--only") && i + 1 < argc) {
        only = argv[++i];
      } else {
        models.emplace_back(argv[i]);
      }
    }
  }
};

}  // namespace bench
