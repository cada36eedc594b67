#include "formats/3mf/mesh.hpp"

#include "formats/3mf/beam_lattice.hpp"
#include "formats/assembly/draft.hpp"
#include "formats/assembly/vertices.hpp"

namespace diorama::formats::threemf {
namespace {

/// Marks the corners that take their part's colour. No paint is clear.
constexpr Color unpainted{0, 0, 0, 0};

struct Triangles {
  Batch batch;
  std::vector<const TextureMap*> maps;  ///< For each triangle, up to the last that has one.
  bool any_unknown_paint = false;

  void clear() {
    batch.clear();
    maps.clear();
  }
};

/// The attributes of a triangle, found in one pass.
struct Attributes {
  std::array<std::string_view, 3> vertices, entries;
  std::string_view group, slicer_paint;

  explicit Attributes(pugi::xml_node node) {
    for (pugi::xml_attribute attribute = node.first_attribute(); attribute; attribute = attribute.next_attribute()) {
      const std::string_view name = attribute.name();
      if (name.size() == 2 && name[1] >= '1' && name[1] <= '3' && (name[0] == 'v' || name[0] == 'p')) {
        (name[0] == 'v' ? vertices : entries)[name[1] - '1'] = attribute.value();
      } else if (name == "pid") {
        group = attribute.value();
      } else if (name == "paint_color" || local_name(name) == "mmu_segmentation") {
        slicer_paint = attribute.value();
      }
    }
  }
};

class ShapeReader {
 public:
  ShapeReader(Reading& reading, const Element& object, const Properties& properties, const Slicer& slicer)
      : reading_(reading), properties_(properties), slicer_(slicer) {
    draft_.unpainted = unpainted;
    if (object.text("pid").empty()) return;
    group_ = object.index("pid");
    own_paint_ = properties.find(group_, object.text("pindex").empty() ? 0 : object.index("pindex"));
  }

  void read(const Xml& xml, pugi::xml_node mesh) {
    xml.read_list<Batch>(
        child(mesh, "vertices"),
        [](const Element& vertex, Batch& batch) {
          const glm::dvec3 position{vertex.number("x"), vertex.number("y"), vertex.number("z")};
          batch.positions.push_back(position);
        },
        [&](const Batch& batch, std::size_t remaining) { draft_.append(batch, remaining); });
    vertex_count_ = draft_.vertex_count();
    xml.read_list<Triangles>(
        child(mesh, "triangles"), [&](const Element& triangle, Triangles& out) { parse(triangle, out); },
        [&](const Triangles& triangles, std::size_t remaining) {
          if (!triangles.maps.empty()) maps_.resize(draft_.faces.corners.size() / 3, nullptr);
          maps_.insert(maps_.end(), triangles.maps.begin(), triangles.maps.end());
          draft_.append(triangles.batch, remaining);
          if (triangles.any_unknown_paint)
            reading_.warn("colours of a kind that is not read, or not in the file, were left out");
        });
    reading_.spend_bytes(vertex_count_ * sizeof(Vec3) + draft_.faces.corners.size() * sizeof(std::uint32_t));
  }

  /// Call it between `read` and `finish`. None for a clipped lattice, whose representation mesh is drawn instead.
  std::optional<NodeData> read_lattice_part(ShapeContext& context, const Xml& xml, pugi::xml_node mesh,
                                            const PartSettings& settings) const {
    const Element element = xml.element(child(mesh, "beamlattice"));
    if (!element.node || is_clipped_lattice(element)) return std::nullopt;
    const Array<Vec3>& positions = draft_.coordinates.positions;
    Lattice lattice = read_lattice(element, {xml, properties_, positions, group_, unpainted}, context.package);
    const std::size_t solid_count = lattice.beams.size() + lattice.balls.size();
    if (solid_count == 0) return std::nullopt;
    reading_.spend_bytes(solid_count * min_bytes_per_beam);
    reading_.warn("the area and volume of a beam lattice are approximate: its beams are faceted and overlap");
    context.lattice_solid_count += solid_count;
    const std::uint32_t segment_count = choose_segment_count(context.lattice_solid_count);
    return make_part(tessellate_lattice(std::move(lattice), positions, segment_count), nullptr, settings);
  }

  Shape finish(const ObjectSettings& settings) {
    Shape shape{draft_.coordinates.origin.value_or(glm::dvec3{0})};
    const std::size_t count = draft_.faces.corners.size() / 3;
    if (count == 0) return shape;
    MeshData pool = draft_.take_vertices(reading_);
    pool.indices = std::move(draft_.faces.corners);
    if (maps_.empty() && settings.volumes.size() <= 1) {
      const PartSettings& only =
          settings.volumes.empty() ? static_cast<const PartSettings&>(settings) : settings.volumes[0];
      if (only.printed) shape.parts.push_back(make_part(std::move(pool), nullptr, only));
      return shape;
    }

    maps_.resize(count, nullptr);
    std::vector<const PartSettings*> owners(count, &settings);
    std::size_t next = 0;
    for (const ObjectSettings::Volume& volume : settings.volumes) {
      for (next = std::max<std::size_t>(next, volume.first); next <= volume.last && next < count; ++next)
        owners[next] = &volume;
    }
    std::map<std::pair<const PartSettings*, const TextureMap*>, Array<std::uint32_t>> groups;
    std::vector<decltype(groups)::iterator> in_order;
    for (std::size_t i = 0; i < count; ++i) {
      if (!owners[i]->printed) continue;
      const auto [group, is_new] = groups.try_emplace({owners[i], maps_[i]});
      if (is_new) in_order.push_back(group);
      group->second.insert(group->second.end(), &pool.indices[3 * i], &pool.indices[3 * i] + 3);
    }
    PartCutter cutter(pool);
    for (const auto& group : in_order) {
      const auto [owner, map] = group->first;
      shape.parts.push_back(make_part(cutter.cut(Primitive::triangles, std::move(group->second)), map, *owner));
    }
    return shape;
  }

 private:
  void parse(const Element& triangle, Triangles& out) const {
    constexpr std::array names{"v1", "v2", "v3"};
    const Attributes attributes(triangle.node);
    Batch& batch = out.batch;
    const std::size_t first = batch.faces.corners.size();
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t vertex = triangle.to_index(attributes.vertices[i], names[i]);
      if (vertex >= vertex_count_)
        throw_parse_error_at(triangle.offset, "index {} is not one of the {} vertices", vertex, vertex_count_);
      batch.faces.corners.push_back(vertex);
    }

    const auto set_corner = [&](std::size_t i, const Paint& paint) {
      batch.corner_colors.resize(first + i, unpainted);
      batch.corner_colors.emplace_back(paint.color.r, paint.color.g, paint.color.b);
      if (!paint.map) return;
      batch.corner_uvs.resize(first + i, Vec2{0});
      batch.corner_uvs.push_back(paint.uv);
      out.maps.resize(first / 3 + 1, nullptr);
      out.maps.back() = paint.map;
    };
    if (const auto filament =
            attributes.slicer_paint.empty() ? std::nullopt : slicer_.painted(attributes.slicer_paint)) {
      for (std::size_t i = 0; i < 3; ++i) set_corner(i, {*filament});
    } else if (!attributes.entries[0].empty()) {
      const std::uint32_t group = attributes.group.empty() ? group_ : triangle.to_index(attributes.group, "pid");
      for (std::size_t i = 0; i < 3; ++i) {
        const Paint* paint = properties_.find(
            group, triangle.to_index(attributes.entries[attributes.entries[i].empty() ? 0 : i], "property"));
        if (paint) set_corner(i, *paint);
        out.any_unknown_paint |= !paint;
      }
    }
  }

  NodeData make_part(MeshData mesh, const TextureMap* map, const PartSettings& settings) const {
    NodeData part{.name = settings.name};
    const std::optional<Color> base = own_paint_ && !own_paint_->map ? own_paint_->color : settings.color;
    const std::optional<Color> opaque = base ? std::optional(Color(base->r, base->g, base->b)) : std::nullopt;
    if (std::ranges::all_of(mesh.colors, [](Color color) { return color == unpainted; })) {
      mesh.colors.clear();
      part.look.color = opaque;
      if (base && base->a > 0) part.look.opacity = static_cast<float>(base->a) / 255;
    }
    std::ranges::replace(mesh.colors, unpainted, opaque.value_or(plain_color));
    if (map) part.look.map = *map;
    part.mesh = reading_.make_mesh(std::move(mesh));
    return part;
  }

  Reading& reading_;
  const Properties& properties_;
  const Slicer& slicer_;
  std::uint32_t group_ = 0;
  const Paint* own_paint_ = nullptr;
  Draft draft_;
  std::size_t vertex_count_ = 0;
  std::vector<const TextureMap*> maps_;
};

}  // namespace

Shape read_shape(ShapeContext& context, const Xml& xml, const Element& object, const Properties& properties,
                 const ObjectSettings& settings) {
  ShapeReader reader(context.reading, object, properties, context.slicer);
  const pugi::xml_node mesh = child(object.node, "mesh");
  reader.read(xml, mesh);
  std::optional<NodeData> lattice = reader.read_lattice_part(context, xml, mesh, settings);
  Shape shape = reader.finish(settings);
  if (lattice) shape.parts.push_back(*std::move(lattice));
  return shape;
}

}  // namespace diorama::formats::threemf
