#include "render/letters/looks.hpp"

#include "base/overloaded.hpp"
#include "geometry/mesh_cache.hpp"
#include "render/fragment.hpp"
#include "render/letters/page.hpp"
#include "render/options.hpp"

namespace diorama {
namespace {

bool blends(const Surface& look) { return look.alpha == Alpha::blend || look.opacity < 1; }

bool has_open_spaces(const Textured& look) { return look.back == Back::dim && !look.background && !look.printed; }

/// The column or row at a place along a text that has `count` of them.
int index_at(float place, int count, bool repeat) {
  place += tie_margin;
  const int whole = std::abs(place) < 1e9F ? static_cast<int>(place) - static_cast<int>(place < 0) : 0;
  if (whole >= 0 && whole < count) return whole;
  return repeat ? (whole % count + count) % count : std::clamp(whole, 0, count - 1);
}

/// Goes through the probes. Each shows its look in its cell, unless a nearer one has hidden it.
class LookPainter {
 public:
  explicit LookPainter(const Page& page) : page_(page), probes_(page.surfaces) {}

  void paint() {
    for (probe_ = 0; probe_ < probes_.count; ++probe_) {
      cell_ = {probes_.x[probe_], probes_.y[probe_]};
      Spot& spot = page_.spots[page_.index_of(cell_)];
      if (spot.front == Spot::none) spot.front = probe_;
      if (spot.node) continue;
      find_look();
      const NodeData& node = *draw_->part->node->data;
      light_ =
          node.look.lit && (draw_->part->shape == Shape::triangles || draw_->part->normals) ? probes_.light[probe_] : 1;
      const bool covered = page_.at(cell_).glyph == Cell::right_half;
      const bool hides =
          covered || (look_ ? std::visit([&](const auto& look) { return show(look); }, *look_) : !blends(node.look));
      if (hides) spot = {-probes_.position[2][probe_], draw_->part->node, spot.front, probe_};
    }
  }

 private:
  void find_look() {
    const Draw& draw = page_.list.draw_of(probes_.id[probe_]);
    const bool same_draw = std::exchange(draw_, &draw) == &draw;
    const NodeData& node = *draw.part->node->data;
    if (!same_draw) mesh_ = &node.mesh.data();
    const bool by_face = !node.lettering.empty() && !mesh_->faces.empty();
    const std::uint32_t face = by_face ? mesh_->face_of(primitive()) : 0;
    if (std::exchange(face_, face) == face && same_draw) return;
    look_ = look_of(node.lettering, face);
    if (!std::get_if<Textured>(look_)) return;
    const float row_height = page_.options.cell_aspect.value_or(default_cell_aspect);
    text_span_ = mesh_->uvs.empty() ? Vec2{0} : MeshCache::face_sizes(node.mesh)[face] / Vec2{1, row_height};
    layout_scale_ = {1, default_cell_aspect / row_height};
  }

  std::uint32_t primitive() const { return primitive_of(*draw_, *mesh_, probes_.id[probe_]).value_or(0); }

  void write(const Glyph& glyph, Color color, Color background) {
    const Cell cell{glyph.code_point(), color, background, light_};
    if (glyph.width() == 1 && !glyph.cluster()) {
      page_.at(cell_) = cell;
    } else {
      page_.frame.put(cell_, glyph, cell);
    }
  }

  // Each returns whether it hides what is behind.

  bool show(const Shaded& look) {
    const std::span<const Letter> symbols = look.symbols.row(0);
    write(symbols[step_for(light_, symbols.size())].glyph, look.gradient.at(light_), page_.options.background);
    return true;
  }

  bool show(const Solid& look) {
    const Color color = look.gradient.at(with_ambient(light_));
    // Without colour, a filled cell would not show at all.
    const bool fills = look.background && page_.options.colors != ColorDepth::none;
    write(fills ? Glyph{} : look.symbol, color, fills ? color : page_.options.background);
    return true;
  }

  static bool show(const Wireframe& /*look*/) { return false; }

  bool show(const Textured& look) {
    static const Letter blank, dot{U'.'};
    const std::optional<Vec2> position = text_position(look);
    const Letter* letter = position ? letter_at(look, *position) : &dot;
    if (!letter || letter->glyph.width() == 0 || (letter->glyph.width() == 2 && !has_room_on_right())) letter = &blank;
    if (look.printed && (!position || !letter->shows())) return true;
    if (has_open_spaces(look) && !letter->shows()) return false;

    const float light = with_ambient(light_);
    Color color = letter->color.a != 0 ? scaled(letter->color, light) : look.gradient.at(light);
    if (!position || (look.back == Back::dim && faces_away())) color = look.back_color;
    Color background = page_.options.background;
    if (look.printed && page_.mode.blocks) {
      background = page_.fine_color(cell_);
      if (background.a < 255) return true;  // A letter here would blunt the outline.
    }
    if (look.background) background = look.background->at(light);
    write(letter->glyph, color, letter->background.a != 0 ? scaled(letter->background, light) : background);
    return true;
  }

  std::optional<Vec2> text_position(const Textured& look) const {
    const Vec2 uv{probes_.u[probe_], probes_.v[probe_]};
    if (!look.layout) return text_span_ == Vec2{0} ? std::nullopt : std::optional(Vec2{uv.x, 1 - uv.y} * text_span_);
    const SurfacePoint point{vector_at(probes_.position, probe_), vector_at(probes_.normal, probe_), uv};
    const std::optional<Vec2> position = look.layout(fragment_of(page_.list, probes_.id[probe_], point));
    return position ? std::optional(*position * layout_scale_) : std::nullopt;
  }

  static const Letter* letter_at(const Textured& look, Vec2 position) {
    const Size size = look.text.size();
    if (size.width == 0) return nullptr;
    const Vec2 place = position / look.scale + look.offset;
    const std::span<const Letter> row = look.text.row(index_at(place.y, size.height, look.repeat));
    const int column = index_at(place.x, size.width, look.repeat);
    return column < std::ssize(row) ? &row[column] : nullptr;
  }

  /// Whether the next cell shows the same node, and nothing nearer has taken it.
  bool has_room_on_right() const {
    const int next = probe_ + 1;
    return next < probes_.count && probes_.x[next] == cell_.x + 1 && probes_.y[next] == cell_.y &&
           &page_.list.draw_of(probes_.id[next]) == draw_ && !page_.spots[page_.index_of(cell_) + 1].node;
  }

  bool faces_away() const {
    return draw_->part->shape == Shape::triangles &&
           glm::dot(outward_normal(*draw_, primitive()), to_eye(page_.list.view, vector_at(probes_.position, probe_))) <
               0;
  }

  const Page& page_;
  const Probes& probes_;
  int probe_ = 0;
  Point cell_;
  float light_ = 0;

  // These hold for as long as the probes stay on one face.
  const Draw* draw_ = nullptr;
  const MeshData* mesh_ = nullptr;
  std::uint32_t face_ = 0;
  const CharacterLook* look_ = nullptr;
  Vec2 text_span_{0};  ///< In columns and rows.
  Vec2 layout_scale_{1};
};

}  // namespace

const CharacterLook* look_of(const Lettering& lettering, std::uint32_t face) {
  const auto found = std::find_if(lettering.rbegin(), lettering.rend(),
                                  [&](const FaceLook& each) { return each.face.value_or(face) == face; });
  return found == lettering.rend() ? nullptr : &found->look;
}

bool shows_surface(const Lettering& lettering) {
  return std::ranges::all_of(lettering, [](const FaceLook& each) { return each.face.has_value(); }) ||
         std::ranges::any_of(lettering, [](const FaceLook& each) {
           const auto* textured = std::get_if<Textured>(&each.look);
           return textured && textured->printed;
         });
}

bool shows_through(const NodeData& node) {
  return blends(node.look) || std::ranges::any_of(node.lettering, [](const FaceLook& each) {
           const auto* textured = std::get_if<Textured>(&each.look);
           return textured ? has_open_spaces(*textured) : std::holds_alternative<Wireframe>(each.look);
         });
}

std::optional<std::string_view> fault_of(const Lettering& lettering) {
  using Fault = std::optional<std::string_view>;
  const Overloaded check{[](const Shaded& look) -> Fault {
                           const auto narrow = [](const Letter& letter) { return letter.glyph.width() == 1; };
                           if (!look.symbols.row(0).empty() && std::ranges::all_of(look.symbols.row(0), narrow))
                             return {};
                           return "its shading needs symbols that are each one column wide";
                         },
                         [](const Solid& look) -> Fault {
                           return look.symbol.width() == 1 ? Fault{} : "its symbol is not one column wide";
                         },
                         [](const Wireframe&) -> Fault { return {}; },
                         [](const Textured& look) -> Fault {
                           if (look.scale > 0 && is_finite(Vec3{look.offset, look.scale})) return {};
                           return "its text's offset and scale must be finite, and the scale positive";
                         }};
  for (const FaceLook& each : lettering) {
    if (const Fault fault = std::visit(check, each.look)) return fault;
  }
  return {};
}

void draw_looks(const Page& page) { LookPainter(page).paint(); }

}  // namespace diorama
