#pragma once

#include <deque>
#include <diorama/render/options.hpp>

#include "render/level_chooser.hpp"
#include "render/lights.hpp"
#include "render/part.hpp"
#include "render/view.hpp"
#include "scene/pose.hpp"
#include "scene/pose_index.hpp"

namespace diorama {

/// One copy of a part.
struct Draw {
  const Part* part;
  std::uint32_t instance;
  std::uint32_t first_slot, slot_count;
  const std::uint32_t* chosen;  ///< The cluster in each of its slots. Null if it has all its part's, in order.
  Mat4 screen_from_mesh;
  Mat4 view_from_mesh;
  Mat3 view_from_normal;
  Vec4 color;
  float facing_scale;  ///< Brings a face's normal over its determinant to about length 1.
  bool mirrored;       ///< Then `view_from_normal` turns normals round as well.
  bool by_normal_planes;
  int hidden_winding;  ///< The sign of the screen area of the triangles that are not drawn; 0 if all are.
  /// Times a point of the mesh, its height above the section. Unset if none of the mesh is above it.
  std::optional<Vec4> section;

  std::size_t cluster_in(std::size_t slot) const { return chosen ? chosen[slot - first_slot] : slot - first_slot; }
};

/// Every cluster of every draw has a slot. A sample's id holds the slot and the primitive within the cluster;
/// slot 0 is left empty, so that id 0 means nothing.
inline constexpr int primitive_bits = 7;
inline constexpr std::size_t max_slots = std::size_t{1} << (31 - primitive_bits);

/// What a list is drawn into.
enum class Medium : std::uint8_t {
  pixels,   ///< Every node shows its Surface.
  samples,  ///< Nodes that show only characters are left out.
  cells,    ///< One sample a cell, of every node, to find what characters show.
};

/// A scene made ready for one frame. It points into the scene, and allocates only when it grows.
class DrawList {
 public:
  View view;
  Lights lights;
  std::vector<Draw> draws;

  Array<std::uint32_t> draw_of_slot;
  /// The samples that each slot can touch, as x | y << 16: from `slot_starts` up to `slot_ends`.
  Array<int> slot_starts, slot_ends;
  /// No sample of the slot is nearer than this. Over 1 if its vertices may need clipping.
  Array<float> slot_nearness;
  /// What is done to the finished picture.
  bool shades_by_depth = false, shows_depth = false, outlines = false, occlusion = false;
  Color backdrop;  ///< What blended surfaces lie on where nothing is behind them. Clear: they keep their alpha.
  Rect covered;    ///< Round all the slots.

  /// `output` is in samples, and `aspect` is the width over the height of them all.
  Result<> build(const Scene& scene, const Camera& camera, const RenderOptions& options, Size output, float aspect,
                 Medium medium = Medium::pixels);

  bool has(Pass pass) const { return (passes_ >> static_cast<int>(pass) & 1) != 0; }
  /// Whether lines or points must be tested against surfaces.
  bool has_strokes() const { return has_strokes_; }
  /// Whether a visible node has lettering or characters.
  bool has_letters() const { return has_letters_; }
  std::span<const PlacedNode> nodes() const { return nodes_; }
  const Draw& draw_of(int id) const { return draws[draw_of_slot[id >> primitive_bits]]; }

 private:
  /// What a node that moves its vertices needs from frame to frame.
  struct Moving {
    Pose pose;
    std::array<ClusterBounds, 3> bounds;
  };

  Result<> add_parts(const PlacedNode& node, const RenderOptions& options, Medium medium);
  Result<> add_draws();
  float farthest(const Mat4& view_from_world) const;
  void place(Draw& draw, const RenderOptions& options) const;
  Result<> choose_levels();
  void assign_slots();
  void cull();

  std::vector<PlacedNode> nodes_;
  std::vector<Part> parts_;
  std::deque<Moving> moving_;
  std::size_t moving_count_ = 0;
  PoseIndex pose_index_;
  std::vector<Moving*> moving_by_node_;  ///< Indexed like `nodes_`; set for the first node with each pose.
  LevelChooser chooser_;
  Array<std::uint32_t> chosen_;
  std::size_t slot_count_ = 0;
  std::vector<Rect> covered_by_job_;
  unsigned passes_ = 0;
  bool has_strokes_ = false, has_letters_ = false;
};

}  // namespace diorama
