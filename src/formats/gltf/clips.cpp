#include <algorithm>
#include <bit>
#include <diorama/base/text.hpp>
#include <utility>

#include "formats/gltf/nodes.hpp"

namespace diorama::formats::gltf {
namespace {

Property property_of(const Json& path) {
  using enum Property;
  for (const auto& [name, property] :
       {std::pair{"translation", position}, {"rotation", rotation}, {"scale", scale}, {"weights", morph_weights}}) {
    if (path.text() == name) return property;
  }
  throw_parse_error("only translations, rotations, scales and morph weights are animated");
}

Interpolation get_interpolation(const Json& sampler) {
  const std::string_view name = sampler["interpolation"].text();
  return name == "STEP" ? Interpolation::step : name == "CUBICSPLINE" ? Interpolation::cubic : Interpolation::linear;
}

Track read_keys(const Json& sampler, Property property, Accessors& accessors) {
  Track track{.property = property,
              .interpolation = get_interpolation(sampler),
              .times = accessors.read_flat(sampler.required("input")),
              .values = accessors.read_flat(sampler.required("output"))};
  const auto sane = [](float number) { return std::abs(number) < 1e18F; };
  if (!std::ranges::all_of(track.times, sane) || !std::ranges::all_of(track.values, sane))
    sampler.fault("has numbers that are not finite");
  if (!std::ranges::is_sorted(track.times)) sampler.fault("has times that run backwards");

  const std::size_t slots = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
  const std::size_t width = property == Property::morph_weights ? track.values.size() / std::max<std::size_t>(slots, 1)
                            : property == Property::rotation    ? 4
                                                                : 3;
  if (track.values.empty() || track.values.size() != slots * width) {
    sampler.fault(std::format("has {} numbers for {} keys", track.values.size(), track.times.size()));
  }
  return track;
}

void shift_positions(Track& track, const glm::dvec3& shift) {
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    const bool is_tangent = track.interpolation == Interpolation::cubic && i / 3 % 3 != 1;
    if (!is_tangent) track.values[i] = static_cast<float>(track.values[i] - shift[static_cast<int>(i % 3)]);
  }
}

/// Reads tracks, and shares the keyframes of equal ones once the budget for copies is used up.
class TrackReader {
 public:
  TrackReader(Accessors& accessors, MemoryBudget& budget) : accessors_(accessors), budget_(budget) {}

  /// `shift` is subtracted from positions.
  Track read_track(const Json& sampler, Property property, const glm::dvec3& shift) {
    const Interpolation interpolation = get_interpolation(sampler);
    const glm::dvec3 applied_shift = property == Property::position ? shift : glm::dvec3{0};
    CachedKeys& cached = cache_[{accessors_.get_content_id(sampler.required("input")),
                                 accessors_.get_content_id(sampler.required("output")), property, interpolation,
                                 std::bit_cast<std::array<std::uint64_t, 3>>(applied_shift)}];
    if (!cached.shared_keys) {
      Track track = read_keys(sampler, property, accessors_);
      if (property == Property::position) shift_positions(track, applied_shift);
      const std::size_t byte_count = (track.times.size() + track.values.size()) * sizeof(float);
      if (!std::exchange(cached.is_used, true) || budget_.try_reserve_copy(byte_count)) return track;
      cached.shared_keys = std::make_shared<Keyframes>(std::move(track.times), std::move(track.values));
    }
    return {.property = property, .interpolation = interpolation, .shared_keys = cached.shared_keys};
  }

 private:
  struct CachedKeys {
    bool is_used = false;
    std::shared_ptr<const Keyframes> shared_keys{};
  };
  using Key = std::tuple<std::uint32_t, std::uint32_t, Property, Interpolation, std::array<std::uint64_t, 3>>;

  Accessors& accessors_;
  MemoryBudget& budget_;
  std::map<Key, CachedKeys> cache_;
};

}  // namespace

void add_clips(Reading& reading, const Json& root, Accessors& accessors, MemoryBudget& budget,
               std::span<const Placement> placements) {
  TrackReader tracks(accessors, budget);
  for (const Json& animation : root["animations"].items()) {
    const std::string_view name = animation["name"].text();
    Clip clip{name.empty() ? std::format("clip {}", animation.index() + 1) : printable(name)};
    for (const Json& channel : animation["channels"].items()) {
      reading.attempt(std::format("part of clip {}", quote(clip.name)), [&] {
        const Property property = property_of(channel["target"]["path"]);
        const Placement& placement = placements[root["nodes"].at(channel["target"].required("node")).index()];
        if (!placement.node) return;
        const Json& sampler = animation["samplers"].at(channel.required("sampler"));
        for (const Node& node : property == Property::morph_weights ? placement.parts : std::vector{placement.node}) {
          Track track = tracks.read_track(sampler, property, placement.shift);
          // Applying the track stores one key's values in the node.
          const std::size_t key_bytes = track.get_values().size_bytes() / track.get_times().size();
          budget.reserve_bytes(sizeof(Track) + key_bytes, channel);
          track.node = node.id();
          clip.tracks.push_back(std::move(track));
        }
      });
    }
    if (!clip.tracks.empty()) reading.model.clips.push_back(std::move(clip));
  }
}

}  // namespace diorama::formats::gltf
