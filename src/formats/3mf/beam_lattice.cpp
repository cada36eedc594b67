#include "formats/3mf/beam_lattice.hpp"

#include <limits>

namespace diorama::formats::threemf {
namespace {

/// Rejects a missing attribute unless there is a `fallback`.
float read_radius(const Element& element, std::string_view name, std::optional<float> fallback = {}) {
  if (fallback && element.text(name).empty()) return *fallback;
  const double radius = element.number(name);
  if (radius >= 0 && radius <= std::numeric_limits<float>::max()) return static_cast<float>(radius);
  throw_parse_error_at(element.offset, "the {} of a <{}> is {}, which is not a radius", name, element.node.name(),
                       radius);
}

/// The index of the attribute's value in `keywords`.
std::size_t read_keyword(const Element& element, std::string_view name, const std::array<std::string_view, 3>& keywords,
                         std::size_t fallback) {
  const std::string_view value = element.text(name);
  if (value.empty()) return fallback;
  if (const auto match = std::ranges::find(keywords, value); match != keywords.end()) return match - keywords.begin();
  throw_parse_error_at(element.offset, "the {} of a <{}> is {}, which is not {}, {} or {}", name, element.node.name(),
                       quote(value), keywords[0], keywords[1], keywords[2]);
}

CapMode read_cap(const Element& element, std::string_view name, CapMode fallback) {
  return CapMode(read_keyword(element, name, {"sphere", "hemisphere", "butt"}, std::to_underlying(fallback)));
}

std::optional<std::uint32_t> read_optional_index(const Element& element, std::string_view name) {
  return element.text(name).empty() ? std::nullopt : std::optional(element.index(name));
}

class LatticeReader {
 public:
  LatticeReader(const Element& lattice, const LatticeContext& context)
      : lattice_(lattice),
        context_(context),
        radius_(read_radius(lattice, "radius")),
        min_length_(lattice.text("minlength").empty() ? 0 : lattice.number("minlength")),
        cap_(read_cap(lattice, "cap", CapMode::sphere)),
        group_(read_optional_index(lattice, "pid").value_or(context.object_group)),
        property_index_(read_optional_index(lattice, "pindex")) {}

  std::vector<Beam> read_beams(Package& package) const {
    std::vector<Beam> beams;
    context_.xml.read_list<std::vector<Beam>>(
        child(lattice_.node, "beams"), [&](const Element& beam, std::vector<Beam>& batch) { parse_beam(beam, batch); },
        [&](const std::vector<Beam>& batch, std::size_t /*remaining*/) {
          package.charge_memory(batch.size() * min_bytes_per_beam, "beams");
          beams.insert(beams.end(), batch.begin(), batch.end());
        });
    return beams;
  }

  std::vector<Ball> read_balls(const std::vector<Beam>& beams) const {
    enum BallMode { none, mixed, all };
    const std::size_t mode = read_keyword(lattice_, "ballmode", {"none", "mixed", "all"}, none);
    if (mode == none) return {};
    const float default_radius = read_radius(lattice_, "ballradius", radius_);
    std::vector<Ball> balls;
    std::vector<bool> has_ball(context_.positions.size());
    for (const pugi::xml_node node : child(lattice_.node, "balls").children()) {
      if (local_name(node.name()) != "ball") continue;
      const Element ball = context_.xml.element(node);
      balls.push_back({read_vertex_index(ball, "vindex"), read_radius(ball, "r", default_radius),
                       find_color(read_optional_index(ball, "pid"), read_optional_index(ball, "p"))});
      has_ball[balls.back().vertex_index] = true;
    }
    if (mode == mixed) return balls;
    for (const Beam& beam : beams) {
      for (const BeamEnd& end : beam) {
        if (!has_ball[end.vertex_index]) balls.push_back({end.vertex_index, default_radius, find_color({}, {})});
        has_ball[end.vertex_index] = true;
      }
    }
    return balls;
  }

 private:
  std::uint32_t read_vertex_index(const Element& element, std::string_view name) const {
    const std::uint32_t index = element.index(name);
    if (index >= context_.positions.size())
      throw_parse_error_at(element.offset, "index {} is not one of the {} vertices", index, context_.positions.size());
    return index;
  }

  /// An absent `group` or `index` is that of the lattice. Textures are not mapped onto beams.
  Color find_color(std::optional<std::uint32_t> group, std::optional<std::uint32_t> index) const {
    if (!index) index = property_index_;
    const Paint* const paint = index ? context_.properties.find(group.value_or(group_), *index) : nullptr;
    return paint && !paint->map ? Color(paint->color.r, paint->color.g, paint->color.b) : context_.default_color;
  }

  void parse_beam(const Element& element, std::vector<Beam>& batch) const {
    if (local_name(element.node.name()) != "beam") return;
    const auto group = read_optional_index(element, "pid");
    const auto first_property = read_optional_index(element, "p1");
    const auto second_property = read_optional_index(element, "p2");
    const BeamEnd first{read_vertex_index(element, "v1"), read_radius(element, "r1", radius_),
                        find_color(group, first_property), read_cap(element, "cap1", cap_)};
    const BeamEnd second{read_vertex_index(element, "v2"), read_radius(element, "r2", first.radius),
                         find_color(group, second_property ? second_property : first_property),
                         read_cap(element, "cap2", cap_)};
    // Positions are rounded to floats, which must not drop a beam of exactly `minlength`.
    constexpr double tolerance = 1e-3;
    const double length = glm::distance(glm::dvec3(context_.positions[first.vertex_index]),
                                        glm::dvec3(context_.positions[second.vertex_index]));
    if (length > 0 && length >= min_length_ * (1 - tolerance)) batch.push_back({first, second});
  }

  const Element& lattice_;
  const LatticeContext& context_;
  float radius_;
  double min_length_;
  CapMode cap_;
  std::uint32_t group_;
  std::optional<std::uint32_t> property_index_;
};

}  // namespace

bool is_clipped_lattice(const Element& lattice) {
  return read_keyword(lattice, "clippingmode", {"none", "inside", "outside"}, 0) != 0;
}

Lattice read_lattice(const Element& lattice, const LatticeContext& context, Package& package) {
  const LatticeReader reader(lattice, context);
  Lattice result{reader.read_beams(package)};
  result.balls = reader.read_balls(result.beams);
  return result;
}

}  // namespace diorama::formats::threemf
