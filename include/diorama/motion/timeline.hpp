#pragma once

#include <diorama/base/easing.hpp>
#include <diorama/motion/moves.hpp>
#include <diorama/scene/node.hpp>
#include <functional>

namespace diorama {

struct Timing {
  double seconds = 0;  ///< Anything that is not positive and finite counts as 0.
  Easing easing{};
};

/// Tweens, in one queue for each node and camera. What it sets depends on the time alone, never on the frames before.
///
///     timeline.of(cube).hold(0.5).spin(axis::y, 1, {6, ease::in_out(ease::sine)}).together().scale_to(Vec3{2}, {1});
class Timeline {
 public:
  /// Adds tweens to one queue. Each starts when all those before it have ended, but not before `now()`.
  class Queue {
   public:
    Queue& hold(double seconds);
    /// The next tween starts with the last one.
    Queue& together();
    /// Calls `done` when time passes the end of the last tween. It may add tweens.
    Queue& then(std::function<void()> done);
    /// Tweens anything: `set` gets the eased progress, which is 0 until the tween starts.
    Queue& run(const std::function<void(float)>& set, Timing timing);

    /// When its last tween ends.
    double end() const { return end_; }

    // These change the queue's node, and do nothing if it has none.

    /// About an axis of the parent.
    Queue& spin(Vec3 about, float turns, Timing timing);
    /// By the shorter way.
    Queue& turn_to(Quat rotation, Timing timing);
    Queue& move_to(Vec3 position, Timing timing);
    Queue& scale_to(Vec3 scale, Timing timing);
    Queue& set_visible(bool visible);
    /// Blends the attachment of all its characters: 1 takes them to the node, and 0 to their cells.
    Queue& attach(float attachment, Timing timing);
    /// Takes the `cell` of one character along a Bezier curve: `path` holds any control points, and then the end.
    Queue& glide(std::size_t character, std::vector<Vec2> path, Timing timing);

    /// Changes the queue's camera, and does nothing if it has none.
    Queue& move(const CameraMove& camera_move, Timing timing);

   private:
    friend class Timeline;

    struct Tween {
      double start;
      Timing timing;
      std::function<void()> rewind{};
      std::function<void(float)> apply{};
      std::shared_ptr<const std::function<void()>> done{};  ///< Shared, since calling it may move the tween.
      bool reported = false;

      double end() const { return start + timing.seconds; }
    };

    Queue& add(Timing timing, std::function<void()> rewind, std::function<void(float)> apply);
    template <class Value, class Blend>
    Queue& change(Value NodeData::* field, Timing timing, Blend blend);

    Node node_;
    Camera* camera_ = nullptr;
    std::vector<Tween> tweens_;
    double now_ = 0, end_ = 0;
    bool together_ = false;
    bool settled_ = true;  ///< Its owner is as the last tween leaves it.
  };

  /// A queue is good for as long as the timeline. A camera must outlive its tweens.
  Queue& of(const Node& node);
  Queue& of(Camera& camera);
  /// A further queue that has no owner, for `run`.
  Queue& add_queue();

  /// Sets everything as it is at that time, earlier or later. Allocates nothing.
  void seek(double seconds);
  /// Moves on, and empties the queues that have ended, so that a program can go on adding tweens for ever.
  void advance(double seconds);

  double now() const { return now_; }
  /// When the last tween ends.
  double duration() const;
  /// Whether a tween or a hold has yet to end.
  bool moving() const { return now_ < duration(); }

 private:
  std::vector<std::unique_ptr<Queue>> queues_;
  std::vector<std::vector<Queue*>> queues_by_node_;  ///< By `NodeId::index`.
  double now_ = 0;
};

}  // namespace diorama
