#pragma once

#include <array>
#include <cstdio>
#include <memory>
#include <string>

namespace diorama {

/// The first line that a command of the shell prints; empty if it fails. Never put a user's text in the command.
inline std::string first_line_of(const std::string& command) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
      popen(("exec </dev/null 2>/dev/null; " + command).c_str(), "re"), pclose);
  std::array<char, 4096> line{};
  if (!output || !std::fgets(line.data(), line.size(), output.get())) return {};
  const std::string_view text = line.data();
  return std::string(text.substr(0, text.find('\n')));
}

}  // namespace diorama
