#include <algorithm>
#include <diorama/base/text.hpp>
#include <diorama/motion/clip.hpp>
#include <format>

namespace diorama {
namespace {

std::size_t slots_per_key(const Track& track) { return track.interpolation == Interpolation::cubic ? 3 : 1; }

/// How many numbers the property has, or 0 if the track's arrays do not fit together.
std::size_t width_of(const Track& track) {
  const std::size_t slots = track.get_times().size() * slots_per_key(track);
  if (slots == 0 || track.get_values().size() % slots != 0) return 0;
  const std::size_t width = track.get_values().size() / slots;
  if (track.property == Property::morph_weights) return width;
  return width == (track.property == Property::rotation ? 4U : 3U) ? width : 0;
}

/// A track at one moment: the keys on either side, and how far it is between them.
class Moment {
 public:
  Moment(const Track& track, std::size_t width, float time)
      : track_(track), values_(track.get_values()), width_(width) {
    const std::span<const float> times = track.get_times();
    const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    before_ = std::max<std::size_t>(later, 1) - 1;
    after_ = std::min(later, times.size() - 1);
    span_ = times[after_] - times[before_];
    if (span_ > 0 && track.interpolation != Interpolation::step) t_ = (time - times[before_]) / span_;
  }

  float number(std::size_t i) const {
    if (track_.interpolation != Interpolation::cubic) return std::lerp(at(before_, 0, i), at(after_, 0, i), t_);
    const float eased = t_ * t_ * (3 - 2 * t_);
    return std::lerp(at(before_, 1, i), at(after_, 1, i), eased) +
           span_ * t_ * (1 - t_) * ((1 - t_) * at(before_, 2, i) - t_ * at(after_, 0, i));
  }

  Vec3 vector() const { return {number(0), number(1), number(2)}; }

  Quat rotation() const {
    if (track_.interpolation == Interpolation::cubic) return glm::normalize(Quat(number(3), vector()));
    const auto key = [&](std::size_t k) {
      return glm::normalize(Quat(at(k, 0, 3), at(k, 0, 0), at(k, 0, 1), at(k, 0, 2)));
    };
    return glm::normalize(glm::slerp(key(before_), key(after_), t_));
  }

 private:
  float at(std::size_t key, std::size_t slot, std::size_t i) const {
    return values_[(key * slots_per_key(track_) + slot) * width_ + i];
  }

  const Track& track_;
  std::span<const float> values_;
  std::size_t width_, before_, after_;
  float span_;
  float t_ = 0;
};

}  // namespace

double Clip::duration() const {
  float last = 0;
  for (const Track& track : tracks) {
    if (!track.get_times().empty()) last = std::max(last, track.get_times().back());
  }
  return last;
}

Status Clip::apply(Scene& scene, double seconds) const {
  for (const Track& track : tracks) {
    const auto fault = [&](std::string_view cause) {
      return fail(ErrorKind::invalid_scene,
                  std::format("track {} of clip '{}': {}", &track - tracks.data(), printable(name), cause));
    };
    const std::size_t width = width_of(track);
    if (width == 0)
      return fault(std::format("{} values do not fit {} keys", track.get_values().size(), track.get_times().size()));
    const Moment moment(track, width, static_cast<float>(seconds));
    const auto set = scene.node(track.node).edit([&](NodeData& node) {
      switch (track.property) {
        case Property::position: node.position = moment.vector(); break;
        case Property::rotation: node.rotation = moment.rotation(); break;
        case Property::scale: node.scale = moment.vector(); break;
        case Property::morph_weights:
          node.morph_weights.resize(width);
          for (std::size_t i = 0; i < width; ++i) node.morph_weights[i] = moment.number(i);
      }
    });
    if (!set) return fault(set.error().message);
  }
  return {};
}

double Clip::looped(double seconds) const {
  const double length = duration();
  return length > 0 ? seconds - length * std::floor(seconds / length) : 0;
}

Status Clip::apply_looped(Scene& scene, double seconds) const { return apply(scene, looped(seconds)); }

}  // namespace diorama
