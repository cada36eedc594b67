#include "part_panel.hpp"

#include "../keys.hpp"
#include "../overlay.hpp"
#include "../wording.hpp"

namespace diorama::app {

int draw_parts(const Viewer& viewer, Frame& frame) {
  const PartList& parts = viewer.stage.inspection.parts;
  std::vector<std::string> footer{std::format(" {}", contents_of({&parts.all[*viewer.part], 1}))};
  for (const Binding& binding : bindings()) {
    if (binding.when.holds == in_parts.holds) footer.push_back(std::format(" {:<10}{}", binding.label, binding.help));
  }
  const std::ptrdiff_t count = std::ssize(parts.all);
  const auto rows = std::clamp<std::ptrdiff_t>(frame.size().height - std::ssize(footer), 1, count);
  const auto first = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(*viewer.part) - rows / 2, 0, count - rows);
  const int width = std::clamp(frame.size().width / 4, 28, 48);

  int row = 0;
  for (auto i = static_cast<std::size_t>(first); row < rows; ++i) {
    draw_label(frame, {0, row++},
               std::format("{}[{}] {:<{}} {}", i == viewer.part ? '>' : ' ', parts.hidden[i] ? ' ' : 'x', i + 1,
                           std::to_string(count).size(), parts.all[i].name.empty() ? "unnamed" : parts.all[i].name),
               parts.hidden[i] ? quiet_text : plain_text, width);
  }
  for (const std::string& line : footer) draw_label(frame, {0, row++}, line, quiet_text, width);
  return width;
}

}  // namespace diorama::app
