#include <glm/ext/matrix_transform.hpp>

#include "formats/3mf/beam_lattice.hpp"
#include "formats/3mf/extensions.hpp"
#include "formats/3mf/mesh.hpp"
#include "formats/assembly/coordinates.hpp"
#include "formats/input/scanner.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace threemf {
namespace {

/// Empty if the archive is no 3MF package.
std::string main_model_name(Package& package) {
  if (package.contains("_rels/.rels")) {
    const Xml relations(package, "_rels/.rels");
    for (const pugi::xml_node relation : relations.root().children()) {
      if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
        return relation.attribute("Target").value();
    }
  }
  return package.contains("3D/3dmodel.model") ? "3D/3dmodel.model" : "";
}

double millimetres_in_unit(const Element& model) {
  const std::string_view unit = model.text("unit");
  for (const auto& [name, size] : {std::pair{"", 1.0},
                                   {"micron", 1e-3},
                                   {"millimeter", 1},
                                   {"centimeter", 10},
                                   {"inch", 25.4},
                                   {"foot", 304.8},
                                   {"meter", 1e3}}) {
    if (is_word(unit, name)) return size;
  }
  throw_parse_error_at(model.offset, "{} is not a unit of 3MF", quote(unit));
}

glm::dmat4 transform_of(const Element& reference) {
  std::string text(reference.text("transform"));
  std::ranges::replace_if(text, is_space, ' ');
  Scanner numbers(text, reference.offset);
  glm::dmat4 matrix{1};
  for (int i = 0; i < 12 && (i > 0 || numbers.more()); ++i) matrix[i / 3][i % 3] = numbers.number();
  return matrix;
}

/// One model file of the package.
struct File {
  Xml xml;
  std::optional<Properties> properties;
  std::map<std::uint32_t, pugi::xml_node> objects;

  File(Package& package, std::string_view name) : xml(package, name) {}
};

/// An object, with its components found.
struct Object {
  struct Component {
    const Object* object;
    glm::dmat4 transform;
  };

  const File* file;
  Element element;
  std::uint32_t id;
  bool has_mesh = static_cast<bool>(child(element.node, "mesh"));
  std::string_view name = element.text("name");
  std::vector<Component> components{};
  std::uint64_t size = 0;    ///< How many objects placing it takes; 0 while its components are sought.
  std::uint64_t height = 1;  ///< Its levels of components, and its own.
};

class Build {
 public:
  Build(Reading& reading, Package& package)
      : reading_(reading),
        package_(package),
        slicer_(reading, package),
        textures_(reading),
        shape_context_{reading, package, slicer_} {}

  void read(std::string_view main_name) {
    const File& main = file(main_name);
    std::vector<Object::Component> items;
    glm::dmat4 millimetres{1};
    std::uint64_t size = 0;
    main.xml.within([&] {
      millimetres = glm::scale(millimetres, glm::dvec3(millimetres_in_unit(main.xml.element(main.xml.root()))));
      items = components(main, child(main.xml.root(), "build"), 0);
      if (!items.empty()) return;
      reading_.warn("nothing is on the build plate, so every mesh is drawn where it was modelled");
      for (const auto& [id, node] : main.objects) {
        if (child(node, "mesh")) items.push_back({&object(main, id, main.xml.element(node), 0), glm::dmat4{1}});
      }
    });
    for (const auto& item : items) check_limit(size += item.object->size, limits::nodes, "placed objects");
    for (const auto& item : items) place(*item.object, millimetres * item.transform, slicer_.settings(item.object->id));
  }

 private:
  const File& file(std::string_view name) {
    const auto [entry, is_new] = files_.try_emplace(Package::key_of(name), package_, name);
    File& found = entry->second;
    if (!is_new) return found;
    found.xml.within([&] {
      check_required_extensions(found.xml.element(found.xml.root()));
      found.properties.emplace(reading_, package_, textures_, found.xml);
      for (const pugi::xml_node node : child(found.xml.root(), "resources").children()) {
        if (local_name(node.name()) == "object") found.objects[found.xml.element(node).index("id")] = node;
      }
    });
    return found;
  }

  /// What the items of a build, or the components of an object, refer to.
  std::vector<Object::Component> components(const File& home, pugi::xml_node list, std::uint64_t depth) {
    std::vector<Object::Component> found;
    for (const pugi::xml_node node : list.children()) {
      if (local_name(node.name()) != "item" && local_name(node.name()) != "component") continue;
      const Element reference = home.xml.element(node);
      const std::string_view path = reference.text("path");
      found.push_back({&object(path.empty() ? home : file(path), reference.index("objectid"), reference, depth),
                       transform_of(reference)});
    }
    return found;
  }

  const Object& object(const File& home, std::uint32_t id, const Element& reference, std::uint64_t depth) {
    check_limit(depth + 1, limits::nesting, "levels of components");
    const auto node = home.objects.find(id);
    if (node == home.objects.end()) throw_parse_error_at(reference.offset, "there is no object {}", id);
    const auto [entry, is_new] = objects_.try_emplace({&home, id}, Object{&home, home.xml.element(node->second), id});
    Object& found = entry->second;
    if (!is_new && found.size == 0) throw_parse_error_at(reference.offset, "object {} is a component of itself", id);
    if (!is_new) return found;
    home.xml.within([&] {
      found.components = components(home, child(node->second, "components"), depth + 1);
      add_lattice_representation(found, depth + 1);
    });
    if (!found.has_mesh && !child(node->second, "components"))
      reading_.warn("object {} was left out: it has neither a mesh nor components", id);
    found.size = 1;
    for (const auto& component : found.components) {
      check_limit(found.size += component.object->size, limits::nodes, "placed objects");
      check_limit(found.height = std::max(found.height, component.object->height + 1), limits::nesting,
                  "levels of components");
    }
    return found;
  }

  /// The specification lets a viewer draw a lattice's `representationmesh`, which here replaces clipping it.
  void add_lattice_representation(Object& owner, std::uint64_t depth) {
    const Element lattice = owner.file->xml.element(child(child(owner.element.node, "mesh"), "beamlattice"));
    if (!is_clipped_lattice(lattice)) return;
    if (lattice.text("representationmesh").empty()) {
      throw_parse_error_at(
          lattice.offset,
          "the beam lattice has clippingmode {}, which is not implemented, and no representationmesh; export "
          "it as a plain mesh",
          quote(lattice.text("clippingmode")));
    }
    owner.components.push_back(
        {&object(*owner.file, lattice.index("representationmesh"), lattice, depth), glm::dmat4{1}});
  }

  void place(const Object& object, const glm::dmat4& world_from_object, const ObjectSettings& settings) {
    if (object.has_mesh) place_shape(object, world_from_object, settings);
    // Parts that share a mesh share its id, and are told apart by their order.
    std::map<std::uint32_t, decltype(settings.parts)::const_iterator> next_part;
    for (const auto& [inner, transform] : object.components) {
      auto& part = next_part.try_emplace(inner->id, settings.parts.lower_bound(inner->id)).first->second;
      const bool listed = part != settings.parts.end() && part->first == inner->id;
      const ObjectSettings own{listed ? part++->second : static_cast<const PartSettings&>(settings)};
      if (own.printed) place(*inner, world_from_object * transform, own);
    }
  }

  void place_shape(const Object& object, const glm::dmat4& world_from_object, const ObjectSettings& settings) {
    const auto [entry, is_new] =
        shapes_.try_emplace({&object, std::bit_cast<std::uint32_t>(settings.color.value_or(Color{}))});
    Shape& shape = entry->second;
    const File& home = *object.file;
    if (is_new)
      home.xml.within(
          [&] { shape = read_shape(shape_context_, home.xml, object.element, *home.properties, settings); });

    glm::dmat4 world_from_mesh = glm::translate(world_from_object, shape.origin);
    for (NodeData part : shape.parts) {
      if (part.mesh.empty()) continue;
      if (!std::exchange(has_origin_, true)) reading_.model.origin = origin_for(part.mesh.bounds(), world_from_mesh);
      part.matrix = glm::translate(glm::dmat4{1}, -reading_.model.origin) * world_from_mesh;
      if (settings.volumes.empty()) part.name = settings.name;
      if (part.name.empty()) part.name = object.name;
      reading_.add_node(std::move(part));
    }
  }

  Reading& reading_;
  Package& package_;
  Slicer slicer_;
  Textures textures_;
  ShapeContext shape_context_;
  std::map<std::string, File> files_;
  std::map<std::pair<const File*, std::uint32_t>, Object> objects_;
  std::map<std::pair<const Object*, std::uint32_t>, Shape> shapes_;  ///< By object and colour.
  bool has_origin_ = false;
};

}  // namespace
}  // namespace threemf

void read_3mf(Reading& reading) {
  threemf::Package package(reading);
  const std::string main_name = threemf::main_model_name(package);
  if (main_name.empty())
    throw_parse_error("it is a zip archive with no 3MF model in it; unpack it and open the model inside");
  threemf::Build(reading, package).read(main_name);
}

}  // namespace diorama::formats
