// To show a moment, each queue rewinds its tweens from the last to the first, which leaves its owner as it was before
// them all, and then applies those that have started.

#include <algorithm>
#include <diorama/motion/timeline.hpp>
#include <utility>

namespace diorama {
namespace {

using Queue = Timeline::Queue;

/// A point of the Bezier curve from `start` through the points of `path`, by Horner's rule on the Bernstein form.
Vec2 along_curve(Vec2 start, std::span<const Vec2> path, float share) {
  glm::dvec2 sum = start;
  double weight = 1;
  for (std::size_t i = 0; i < path.size(); ++i) {
    weight *= share * static_cast<double>(path.size() - i) / static_cast<double>(i + 1);
    sum = sum * (1.0 - share) + glm::dvec2(path[i]) * weight;
  }
  return sum;
}

/// Calls `visit(character, index)` for those of the node's characters from `begin` up to `end` that it still has.
template <class Visit>
void edit_characters(Node node, std::size_t begin, std::size_t end, const Visit& visit) {
  node.edit([&](NodeData& data) {
    for (std::size_t i = begin; i < std::min(end, data.characters.size()); ++i) visit(data.characters[i], i);
  });
}

}  // namespace

Queue& Queue::add(Timing timing, std::function<void()> rewind, std::function<void(float)> apply) {
  if (!(timing.seconds > 0) || std::isinf(timing.seconds)) timing.seconds = 0;
  const bool joins = std::exchange(together_, false) && !tweens_.empty();
  const double start = std::max(joins ? tweens_.back().start : end_, now_);
  tweens_.push_back({start, timing, std::move(rewind), std::move(apply)});
  end_ = std::max(end_, start + timing.seconds);
  settled_ = false;
  return *this;
}

template <class Value, class Blend>
Queue& Queue::change(Value NodeData::* field, Timing timing, Blend blend) {
  if (!node_) return *this;
  return add(
      timing,
      [this, field, before = node_.get()->*field] { node_.edit([&](NodeData& data) { data.*field = before; }); },
      [this, field, blend](float share) {
        node_.edit([&](NodeData& data) { data.*field = blend(data.*field, share); });
      });
}

Queue& Queue::hold(double seconds) { return add({seconds}, {}, {}); }

Queue& Queue::together() {
  together_ = true;
  return *this;
}

Queue& Queue::then(std::function<void()> done) {
  if (tweens_.empty() || tweens_.back().done) together().hold(tweens_.empty() ? 0 : tweens_.back().timing.seconds);
  if (done) tweens_.back().done = std::make_shared<const std::function<void()>>(std::move(done));
  return *this;
}

Queue& Queue::run(const std::function<void(float)>& set, Timing timing) {
  if (!set) return hold(timing.seconds);
  const auto shared = std::make_shared<std::function<void(float)>>(set);  // It may have state.
  return add(timing, [shared] { (*shared)(0); }, [shared](float share) { (*shared)(share); });
}

Queue& Queue::spin(Vec3 about, float turns, Timing timing) {
  return change(&NodeData::rotation, timing, [turns, about = unit(about)](Quat from, float share) {
    return glm::angleAxis(2 * pi * glm::fract(turns * share), about) * from;
  });
}

Queue& Queue::turn_to(Quat rotation, Timing timing) {
  return change(&NodeData::rotation, timing, [=](Quat from, float share) { return glm::slerp(from, rotation, share); });
}

Queue& Queue::move_to(Vec3 position, Timing timing) {
  return change(&NodeData::position, timing, [=](Vec3 from, float share) { return glm::mix(from, position, share); });
}

Queue& Queue::scale_to(Vec3 scale, Timing timing) {
  return change(&NodeData::scale, timing, [=](Vec3 from, float share) { return glm::mix(from, scale, share); });
}

Queue& Queue::set_visible(bool visible) {
  return change(&NodeData::visible, {}, [=](bool, float) { return visible; });
}

Queue& Queue::attach(float attachment, Timing timing) {
  if (!node_) return *this;
  std::vector<float> before;
  for (const Character& character : node_.get()->characters) before.push_back(character.attachment);
  return add(
      timing,
      [this, before] {
        edit_characters(node_, 0, before.size(), [&](Character& each, std::size_t i) { each.attachment = before[i]; });
      },
      [this, attachment, count = before.size()](float share) {
        edit_characters(node_, 0, count, [&](Character& each, std::size_t) {
          each.attachment = glm::mix(each.attachment, attachment, share);
        });
      });
}

Queue& Queue::glide(std::size_t character, std::vector<Vec2> path, Timing timing) {
  if (!node_ || character >= node_.get()->characters.size()) return *this;
  return add(
      timing,
      [this, character, before = node_.get()->characters[character].cell] {
        edit_characters(node_, character, character + 1, [&](Character& it, std::size_t) { it.cell = before; });
      },
      [this, character, path = std::move(path)](float share) {
        edit_characters(node_, character, character + 1,
                        [&](Character& it, std::size_t) { it.cell = along_curve(it.cell, path, share); });
      });
}

Queue& Queue::move(const CameraMove& camera_move, Timing timing) {
  if (!camera_) return *this;
  return add(
      timing, [this, before = *camera_] { *camera_ = before; },
      [this, camera_move](float share) { move_camera(*camera_, camera_move, share); });
}

Queue& Timeline::add_queue() {
  Queue& queue = *queues_.emplace_back(std::make_unique<Queue>());
  queue.now_ = now_;
  return queue;
}

Queue& Timeline::of(const Node& node) {
  if (!node) return add_queue();
  queues_by_node_.resize(std::max<std::size_t>(queues_by_node_.size(), node.id().index + 1));
  std::vector<Queue*>& candidates = queues_by_node_[node.id().index];
  auto found = std::ranges::find_if(candidates, [&](const Queue* queue) { return queue->node_ == node; });
  if (found != candidates.end()) return **found;
  // A removed node's queue passes to its successor once it is empty.
  found = std::ranges::find_if(candidates, [](const Queue* queue) { return !queue->node_ && queue->tweens_.empty(); });
  Queue& queue = found != candidates.end() ? **found : *candidates.emplace_back(&add_queue());
  queue.node_ = node;
  return queue;
}

Queue& Timeline::of(Camera& camera) {
  const auto found = std::ranges::find_if(queues_, [&](const auto& queue) { return queue->camera_ == &camera; });
  Queue& queue = found != queues_.end() ? **found : add_queue();
  queue.camera_ = &camera;
  return queue;
}

void Timeline::seek(double seconds) {
  if (std::isnan(seconds)) return;
  now_ = seconds;
  for (const auto& queue : queues_) {
    queue->now_ = now_;
    const bool ended = now_ >= queue->end_;
    if (std::exchange(queue->settled_, ended) && ended) continue;
    std::for_each(queue->tweens_.rbegin(), queue->tweens_.rend(), [](const Queue::Tween& tween) {
      if (tween.rewind) tween.rewind();
    });
    for (const Queue::Tween& tween : queue->tweens_) {
      if (!tween.apply || now_ < tween.start) continue;
      const double time = now_ < tween.end() ? (now_ - tween.start) / tween.timing.seconds : 1;
      tween.apply(tween.timing.easing(static_cast<float>(time)));
    }
  }
  // A callback may add queues and tweens, so these loops go by index and stop at the old ends.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0, queues = queues_.size(); i < queues; ++i) {
    for (std::size_t j = 0, tweens = queues_[i]->tweens_.size(); j < tweens; ++j) {
      Queue::Tween& tween = queues_[i]->tweens_[j];
      const bool ended = now_ >= tween.end();
      if (std::exchange(tween.reported, ended) || !ended || !tween.done) continue;
      const std::shared_ptr<const std::function<void()>> done = tween.done;
      (*done)();
    }
  }
}

void Timeline::advance(double seconds) {
  seek(now_ + seconds);
  for (const auto& queue : queues_) {
    if (queue->settled_) queue->tweens_.clear();
  }
}

double Timeline::duration() const {
  double end = 0;
  for (const auto& queue : queues_) end = std::max(end, queue->end_);
  return end;
}

}  // namespace diorama
