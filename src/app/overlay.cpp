#include "overlay.hpp"

#include "inspect/aids.hpp"
#include "inspect/options.hpp"
#include "inspect/tools.hpp"
#include "keys.hpp"
#include "wording.hpp"

namespace diorama::app {
namespace {

constexpr int key_label_width = 16, key_help_width = 24;

/// The rows of the key table that apply, and the room for them.
struct HelpLayout {
  std::vector<const Binding*> lines;
  int rows, columns;

  explicit HelpLayout(const Viewer& viewer) {
    for (const Binding& binding : bindings()) {
      if (binding.when.holds(viewer) && binding.when.holds != in_parts.holds) lines.push_back(&binding);
    }
    const Size room = viewer.stage.options.size;
    columns = std::clamp(parts_to_hold(room.height), 1, std::max(room.width / (key_label_width + key_help_width), 1));
    rows = std::clamp(parts_to_hold(columns), 1, std::max(room.height, 1));
  }

  /// How many groups of this many lines hold them all.
  int parts_to_hold(int each) const { return (static_cast<int>(lines.size()) + each - 1) / std::max(each, 1); }
};

std::string status_details(const Viewer& viewer) {
  const Stage& stage = viewer.stage;
  std::string details = viewer.file ? std::format("  {}/{}", *viewer.file + 1, viewer.request.files.size()) : "";
  details += std::format("  {}  {}", contents_of(stage.inspection.parts.all), info(stage.options.mode).name);
  if (stage.options.wireframe.value_or(false)) details += stage.options.faces ? "  both" : "  wire";
  if (std::holds_alternative<Orthographic>(stage.camera.lens)) details += "  ortho";
  if (stage.options.channel != Channel::lit) details += std::format("  {}", name_of(stage.options.channel));
  if (viewer.watch) details += "  watching";
  if (stage.clip && viewer.inspects()) {
    const Clip& clip = stage.model.clips[*stage.clip];
    details += std::format("  clip {}/{} {} {:.1f}/{:.1f} s{}", *stage.clip + 1, stage.model.clips.size(), clip.name,
                           clip.looped(stage.clip_time), clip.duration(), stage.playing ? "" : " paused");
  }
  return details;
}

}  // namespace

int draw_label(Frame& frame, Point start, std::string_view text, const Cell& style, std::optional<int> width) {
  const int end = width ? start.x + *width : frame.size().width;
  Point next = start;
  while (!text.empty()) {
    const Glyph glyph = Glyph::take(text);
    if (next.x + glyph.width() > end) break;
    if (glyph.width() > 0) frame.put(next, glyph, style);
    next.x += glyph.width();
  }
  for (; width && next.x < end; ++next.x) frame.set(next, style);
  return next.x;
}

void add_status_row(const Viewer& viewer, Frame& frame) {
  const int row = frame.size().height;
  frame.add_rows(1);
  const int after_name = draw_label(frame, {0, row}, viewer.stage.name, plain_text);
  const int used = draw_label(frame, {after_name, row}, status_details(viewer), quiet_text);
  const bool is_demo = viewer.request.command == Command::demo;
  for (const std::string_view hint :
       {is_demo ? "  Left, Right: mode  ?: keys  q: quit" : "  ?: keys  q: quit", "  ?: keys"}) {
    const int start = frame.size().width - static_cast<int>(hint.size());
    if (start < used) continue;
    frame.draw_text({start, row}, hint, quiet_text);
    break;
  }
}

void draw_readouts(Viewer& viewer, Frame& frame, int column) {
  const Model& model = viewer.stage.model;
  Inspection& inspection = viewer.stage.inspection;
  int row = frame.size().height;
  const auto line = [&](std::string_view text, const Cell& style = plain_text) {
    draw_label(frame, {column, --row}, text, style);
  };
  if (!viewer.notice.empty()) line(viewer.notice);
  if (!viewer.ruler.ends.empty()) {
    const auto lines = viewer.ruler.readout(model, glm::length(inspection.bounds(model).size()));
    std::for_each(lines.rbegin(), lines.rend(), line);
  }
  if (inspection.aids.section) line(section_readout(viewer.stage));
  if (inspection.aids.flaws) {
    line(counted(inspection.non_manifold_edges, "non-manifold edge"), {.foreground = non_manifold_color});
    line(counted(inspection.open_edges, "open edge"), {.foreground = open_edge_color});
  }
  if (const std::size_t hidden = std::ranges::count(inspection.parts.hidden, true); hidden > 0 && !viewer.part)
    line(counted(hidden, "part") + " hidden", quiet_text);
  if (inspection.aids.grid) line("grid " + quantity(grid_spacing(inspection.bounds(model)), model.unit), quiet_text);
}

void draw_help(const Viewer& viewer, Frame& frame) {
  const HelpLayout layout(viewer);
  const int per_page = layout.rows * layout.columns;
  const int first = std::min(*viewer.help_page, layout.parts_to_hold(per_page) - 1) * per_page;
  for (int i = 0; i < per_page; ++i) {
    const Binding* const binding = first + i < std::ssize(layout.lines) ? layout.lines[first + i] : nullptr;
    const Point start{i / layout.rows * (key_label_width + key_help_width), i % layout.rows};
    const int column =
        draw_label(frame, start, binding ? std::format(" {}", binding->label) : "", plain_text, key_label_width);
    draw_label(frame, {column, start.y}, binding ? binding->help : "", quiet_text, key_help_width);
  }
}

int help_pages(const Viewer& viewer) {
  const HelpLayout layout(viewer);
  return layout.parts_to_hold(layout.rows * layout.columns);
}

}  // namespace diorama::app
