#pragma once

#include <diorama/cells/frame.hpp>

#include "render/kernels.hpp"

namespace diorama {

/// What is known of one cell.
struct Spot {
  static constexpr int none = -1;

  float depth = std::numeric_limits<float>::infinity();  ///< Of the nearest thing that hides what is behind it,
  const PlacedNode* node = nullptr;                      ///< and its node, unless it is a character.
  int front = none;                                      ///< The probe of the nearest surface, see-through or not.
  int cover = none;                                      ///< The probe that hides, unless an edge does.
  int character = none;                                  ///< The landing that wins the cell.
};

/// A place between two columns or rows goes to the later one, in spite of rounding errors up to this size.
inline constexpr float tie_margin = 1.0F / 128;

/// The literal cells of one frame while they are drawn: first looks, then edges, then characters.
struct Page {
  const DrawList& list;  ///< With one sample for each cell.
  const RenderOptions& options;
  const Samples& samples;  ///< Of the finer surfaces.
  const Probes& surfaces;  ///< All that the cells' centres see, nearest first within each cell.
  std::span<Spot> spots;
  Frame& frame;
  const ModeInfo& mode;
  Cell* cells = frame.row(0).data();

  int index_of(Point cell) const { return cell.y * options.size.width + cell.x; }

  Cell& at(Point cell) const { return cells[index_of(cell)]; }

  /// To homogeneous columns and rows, whose whole numbers are the centres of cells, and to nearness.
  Mat4 cells_from_view() const;

  /// How wide a column is at a depth, in view space.
  float column_width(float depth) const {
    const Mat4& m = list.view.screen_from_view;
    return std::abs((m[3][3] - m[2][3] * depth) * subsamples / m[0][0]);
  }

  /// The mean colour of the finer surfaces in a cell, with the share that they cover as alpha. Clear unless the mode
  /// paints them as fields of colour.
  Color fine_color(Point cell) const;

  /// The colour that is behind a glyph in this cell, if it is to blend in.
  Color backdrop(Point cell) const;
};

/// Makes room for `count` probes, and for a vector to be stored at the last.
void resize(Probes& probes, int count);

inline Vec3 vector_at(const std::array<Array<float>, 3>& parts, int i) {
  return {parts[0][i], parts[1][i], parts[2][i]};
}

inline void set_probe(Probes& probes, int i, Vec3 position, Vec3 normal) {
  for (int axis = 0; axis < 3; ++axis) {
    probes.position[axis][i] = position[axis];
    probes.normal[axis][i] = normal[axis];
  }
}

/// Which of `count` steps a light from 0 to 1 picks.
inline std::size_t step_for(float light, std::size_t count) {
  return light > 0 ? std::min(static_cast<std::size_t>(static_cast<int>(light * static_cast<float>(count))), count - 1)
                   : 0;
}

/// A little ambient light keeps the unlit side of a one-symbol look from the gradient's darkest colour.
inline float with_ambient(float light) { return 0.15F + 0.85F * light; }

/// The outward normal of a triangle in view space, at any length.
Vec3 outward_normal(const Draw& draw, std::uint32_t triangle);

/// From a point in view space towards the eye, at any length.
inline Vec3 to_eye(const View& view, Vec3 point) { return view.parallel ? axis::z : -point; }

// `scratch` is working memory.
void draw_looks(const Page& page);
void draw_edges(const Page& page, Probes& scratch);
Result<> draw_characters(const Page& page, const Camera& camera, Probes& scratch, std::vector<Landing>& landings);

}  // namespace diorama
