// Attached characters: each lands, the nearest in each cell wins it, and only the winners are written.

#include <format>

#include "base/try.hpp"
#include "render/letters/page.hpp"

namespace diorama {
namespace {

/// How far a character may lie behind its own node's surface, in columns.
constexpr float own_body_columns = 2;

class CharacterPainter {
 public:
  CharacterPainter(const Page& page, const Camera& camera, Probes& scratch, std::vector<Landing>& landings)
      : page_(page),
        scratch_(scratch),
        landings_(landings),
        near_(camera.near.value_or(0)),
        far_(camera.far.value_or(std::numeric_limits<float>::infinity())) {}

  Result<> land(const PlacedNode& node) {
    const std::span<const Character> characters = node.data->characters;
    const Mat4 view_from_node = page_.list.view.view_from_world * node.world_from_node;
    const Mat3 m{view_from_node};
    const Mat3 cofactors{glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
    const Mat3 view_from_normal = cofactors * (glm::dot(m[0], cofactors[0]) < 0 ? -1.0F : 1.0F);
    // A few at a time stay in the nearest cache from stage to stage.
    constexpr std::size_t batch = 128;
    for (std::size_t first = 0; first < characters.size(); first += batch) {
      const auto some = characters.subspan(first, std::min(batch, characters.size() - first));
      resize(scratch_, static_cast<int>(some.size()));
      for (int i = 0; i < scratch_.count; ++i) set_probe(scratch_, i, some[i].position, some[i].normal);
      project(page_.list.view, view_from_node, view_from_normal, cells_from_view_, scratch_);
      measure_light(page_.list, scratch_);
      for (int i = 0; i < scratch_.count; ++i) {
        const auto index = static_cast<std::uint32_t>(first + i);
        if (!place(some[i], i, node, index))
          return node_fault(node, std::format("the place of its character {} is not finite", index));
      }
    }
    return {};
  }

  void write_winners() {
    const Size size = page_.options.size;
    const PlacedNode* node = page_.list.nodes().data();
    for (int index = 0; index < std::ssize(page_.spots); ++index) {
      if (page_.spots[index].character == Spot::none) continue;
      Landing& landing = landings_[page_.spots[index].character];
      if (node->id != landing.node) {
        node = &*std::ranges::lower_bound(page_.list.nodes(), landing.node.index, {},
                                          [](const PlacedNode& each) { return each.id.index; });
      }
      const Character& character = node->data->characters[landing.index];
      const Glyph* glyph = &character.letter.glyph;
      Color color = character.letter.color;
      if (character.by_light && !character.by_light->empty()) {
        const Appearance& lit = (*character.by_light)[step_for(landing.light, character.by_light->size())];
        if (lit.glyph) glyph = &*lit.glyph;
        color = lit.color;
      }
      const Point cell{index % size.width, index / size.width};
      if (glyph->width() == 2) {
        if (cell.x + 1 == size.width || !is_clear(page_.spots[index + 1], *node, rank_of(character, landing.depth)))
          continue;
        ++index;
      }
      const Color background = character.letter.background.a != 0 ? character.letter.background : page_.backdrop(cell);
      page_.frame.put(cell, *glyph, {.foreground = color, .background = background, .brightness = landing.light});
      landing.shown = true;
    }
  }

 private:
  static bool is_free(const Character& character) { return character.attachment < 0.5F; }

  /// Its depth, or less than any if it lies on top of the scene.
  static float rank_of(const Character& character, float depth) {
    return is_free(character) ? -std::numeric_limits<float>::infinity() : depth;
  }

  /// Lands the character of a probe, and lets it compete for its cell. False if its place is not finite.
  bool place(const Character& character, int probe, const PlacedNode& node, std::uint32_t index) {
    const float depth = -scratch_.position[2][probe], facing = scratch_.facing[probe], share = character.attachment;
    if (!std::isfinite(depth + facing + share + character.cell.x + character.cell.y)) return false;
    const bool attached = share != 0, in_view = depth > near_ && depth < far_;
    const Vec2 cell = attached && in_view ? glm::mix(character.cell, Vec2{scratch_.u[probe], scratch_.v[probe]}, share)
                                          : character.cell;
    const float light = attached && character.normal != Vec3{0} ? scratch_.light[probe] : 1;
    landings_[landed_] = {node.id, index, cell, attached ? depth : 0, attached ? facing : 1, light};
    const bool turned_away = character.hide_away && facing <= 0 && !is_free(character);
    if (character.visible && (in_view || !attached) && !turned_away) compete(cell, node, rank_of(character, depth));
    ++landed_;
    return true;
  }

  bool is_clear(const Spot& spot, const PlacedNode& node, float rank) const {
    return rank <= spot.depth + (spot.node == &node ? own_body_columns * page_.column_width(spot.depth) : 0);
  }

  void compete(Vec2 cell, const PlacedNode& node, float rank) {
    const Vec2 corner = cell + (0.5F + tie_margin);
    if (!(corner.x >= 0 && corner.y >= 0 && corner.x < size_.x && corner.y < size_.y)) return;
    Spot& spot = page_.spots[page_.index_of({static_cast<int>(corner.x), static_cast<int>(corner.y)})];
    if (!is_clear(spot, node, rank)) return;
    spot.depth = rank;
    spot.node = nullptr;
    spot.character = landed_;
  }

  const Page& page_;
  Probes& scratch_;
  std::vector<Landing>& landings_;
  int landed_ = 0;
  float near_, far_;
  Mat4 cells_from_view_ = page_.cells_from_view();
  Vec2 size_{page_.options.size.width, page_.options.size.height};
};

}  // namespace

Result<> draw_characters(const Page& page, const Camera& camera, Probes& scratch, std::vector<Landing>& landings) {
  std::size_t count = 0;
  for (const PlacedNode& node : page.list.nodes()) count += node.visible ? node.data->characters.size() : 0;
  landings.resize(count);
  CharacterPainter painter(page, camera, scratch, landings);
  for (const PlacedNode& node : page.list.nodes()) {
    if (node.visible && !node.data->characters.empty()) DIORAMA_TRY(painter.land(node));
  }
  if (!landings.empty()) painter.write_winners();
  return {};
}

}  // namespace diorama
