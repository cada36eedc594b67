#include "render/letters/letterer.hpp"

#include "base/try.hpp"
#include "geometry/faces.hpp"
#include "render/letters/looks.hpp"

namespace diorama {

void resize(Probes& probes, int count) {
  probes.count = count;
  if (std::ssize(probes.id) >= count + 16) return;
  const std::size_t room = 2 * static_cast<std::size_t>(count) + 16;
  for (Array<int>* part : {&probes.id, &probes.x, &probes.y}) part->resize(room, 0);
  for (Array<float>* part : {&probes.u, &probes.v, &probes.light, &probes.facing}) part->resize(room, 0);
  for (int axis = 0; axis < 3; ++axis) {
    probes.position[axis].resize(room, 0);
    probes.normal[axis].resize(room, 0);
  }
}

Vec3 outward_normal(const Draw& draw, std::uint32_t triangle) {
  const Vec3 normal =
      draw.view_from_normal * triangle_normal(draw.part->node->data->mesh.data(), draw.part->positions, triangle);
  const bool mirrored = glm::dot(Vec3(draw.view_from_mesh[0]), draw.view_from_normal[0]) < 0;
  return mirrored ? -normal : normal;
}

Mat4 Page::cells_from_view() const {
  Mat4 cells_from_screen{1};
  cells_from_screen[0][0] = cells_from_screen[1][1] = 1.0F / subsamples;
  cells_from_screen[3] = Vec4(list.view.origin().x, list.view.origin().y, 0, 1);
  return cells_from_screen * list.view.screen_from_view;
}

Color Page::fine_color(Point cell) const {
  if (!mode.blocks) return {};
  const auto [width, height] = mode.samples;
  std::uint64_t sums = 0;  // Red, green and blue times alpha, in 21 bits each.
  int alpha = 0;
  const Color* row = &samples.colors()[cell.y * height * samples.stride() + cell.x * width];
  for (int y = 0; y < height; ++y, row += samples.stride()) {
    for (const Color color : std::span(row, width)) {
      sums += (color.r | std::uint64_t{color.g} << 21 | std::uint64_t{color.b} << 42) * color.a;
      alpha += color.a;
    }
  }
  if (alpha == 0) return {};
  const float scale = 1.0F / static_cast<float>(alpha);
  const auto mean = [&](int shift) {
    return static_cast<std::uint8_t>(
        std::lrint(static_cast<float>(static_cast<int>(sums >> shift & 0x1fffff)) * scale));
  };
  return {mean(0), mean(21), mean(42), static_cast<std::uint8_t>(alpha / (width * height))};
}

Color Page::backdrop(Point cell) const {
  if (const Cell& literal = at(cell); literal.glyph != Cell::see_through) return literal.background;
  const Color fine = list.draws.empty() ? Color{} : fine_color(cell);
  return fine.a > 128 ? Color{fine.r, fine.g, fine.b} : options.background;
}

/// Gives a scene with no lights the default of character looks, in place of the studio.
Result<> Letterer::light(const Lighting& lighting) {
  static const Lighting upper_left = std::vector<Light>{DirectionalLight{.toward = light_presets[0].toward}};
  if (std::holds_alternative<Unlit>(lighting)) list_.lights.ambient = Vec3{1};
  if (!std::holds_alternative<SceneLights>(lighting) ||
      std::ranges::any_of(list_.nodes(), [](const PlacedNode& node) { return node.data->light.has_value(); }))
    return {};
  return list_.lights.collect(upper_left, {}, list_.view.view_from_world);
}

/// Adds a probe for each surface that the tile shows, layer by layer from the front.
void Letterer::probe(Tile& tile) {
  if (!rasterize(list_, tile)) return;
  const Rect rect = tile.rect;
  for (int layer = 0; layer <= tile.blended_count; ++layer) {
    const Tile::Plane& ids = layer < tile.blended_count ? (*tile.blended)[layer].id : tile.opaque.id;
    int count = surfaces_.count;
    resize(surfaces_, count + rect.width() * rect.height());
    for (int y = rect.top; y < rect.bottom; ++y) {
      const int* id = &ids[(y - rect.top) * Tile::stride];
      for (int x = rect.left; x < rect.right; ++x, ++id) {
        surfaces_.id[count] = *id;
        surfaces_.x[count] = x;
        surfaces_.y[count] = y;
        count += static_cast<int>(*id != 0);
      }
    }
    surfaces_.count = count;
  }
}

Result<> Letterer::draw(const Scene& scene, const Camera& camera, const RenderOptions& options, Tiler& tiler,
                        Picture& picture) {
  DIORAMA_TRY(list_.build(scene, camera, options, options.size, viewport_aspect(options), Medium::cells));
  for (const PlacedNode& node : list_.nodes()) {
    if (const auto cause = node.visible ? fault_of(node.data->lettering) : std::nullopt)
      return node_fault(node, *cause);
  }
  DIORAMA_TRY(light(options.lighting));

  // Room for a near and a far side in every cell, so that it does not grow as shapes move.
  resize(surfaces_, options.size.width * options.size.height);
  surfaces_.count = 0;
  Tile& tile = tiler.tile(0, list_);
  const Rect area = list_.covered;
  for (int top = area.top; top < area.bottom; top += Tile::max_side) {
    for (int left = area.left; left < area.right; left += Tile::max_side) {
      tile.rect = {left, top, std::min(left + Tile::max_side, area.right), std::min(top + Tile::max_side, area.bottom)};
      probe(tile);
    }
  }
  locate(list_, surfaces_);
  measure_light(list_, surfaces_);

  spots_.assign(static_cast<std::size_t>(options.size.width) * options.size.height, {});
  const Page page{list_,
                  options,
                  picture.samples(),
                  surfaces_,
                  spots_,
                  picture.add_literals(options.size),
                  info(picture.encoder().mode())};
  draw_looks(page);
  draw_edges(page, scratch_);
  return draw_characters(page, camera, scratch_, landings);
}

}  // namespace diorama
