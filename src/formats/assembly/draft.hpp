#pragma once

#include "formats/assembly/coordinates.hpp"
#include "formats/reading.hpp"
#include "geometry/polygons.hpp"

namespace diorama::formats {

/// A colour from channels that run from 0 to `full`. Alpha runs from 0 to 1.
Color to_color(const Vec3& channels, float full = 1, float alpha = 1);

/// For what has no colour of its own, among things that have.
inline constexpr Color plain_color{0xcccccc};
inline constexpr Vec3 no_level{-1};

/// Whether a number from a file is the index of one of `count` vertices.
inline bool is_index(double number, std::uint64_t count) {
  return number >= 0 && number < 0x1p32 && static_cast<std::uint32_t>(number) == number &&
         static_cast<std::uint32_t>(number) < count;
}

/// The faces from `first_corner` up to the next run belong to one part.
struct PartRun {
  std::size_t first_corner;
  std::uint32_t part_index;
};

/// What a file gives besides positions. Each array is empty, or has a value for every vertex or corner.
struct Details {
  Array<Vec3> normals{};
  Array<Vec2> uvs{};
  Array<Color> colors{};
  /// Colours of which only the whole file tells whether they run to 1, 255 or 65535.
  Array<Vec3> levels{};
  Faces faces{};
  Array<Color> corner_colors{};
  Array<Vec2> corner_uvs{};
  Array<std::uint32_t> lines{};
  std::vector<PartRun> part_runs{};  ///< In the order of the faces. Those before the first run belong to part 0.
  std::size_t short_faces = 0;       ///< Those left out for having fewer than three corners.

  /// Makes a face of the last `size` corners. Returns false, having dropped them, if they are too few.
  bool close_face(std::size_t size) {
    if (size != 3) return close_odd_face(size);
    return true;
  }

 private:
  bool close_odd_face(std::size_t size);
};

/// What one piece of a file holds.
struct Batch : Details {
  Array<glm::dvec3> positions{};

  void clear();
};

/// The geometry of a file, or of one object in it, as it is gathered.
struct Draft : Details {
  Coordinates coordinates{};
  Color unpainted = plain_color;  ///< For the corners that are given no colour, if others are.

  /// Adds `first_vertex` to the batch's corners. `remaining` is how many such batches to expect, with this one.
  void append(const Batch& batch, std::size_t remaining, std::size_t first_vertex = 0);

  std::size_t vertex_count() const { return coordinates.positions.size(); }

  /// Moves the vertices out, split wherever corners differ. Every corner must be in range.
  MeshData take_vertices(Reading& reading);
};

/// Makes the draft's origin the model's.
void adopt_coordinates(Reading& reading, const Coordinates& coordinates);

/// Makes the draft the whole model: its faces and lines or, if it has neither, a point cloud.
void add_draft(Reading& reading, Draft draft, const Surface& look = {});

struct DraftPart {
  std::string name{};
  Surface material{};
};

/// Likewise, with a node for each of `parts` that has faces. The draft's `part_runs` index `parts`.
void add_draft_parts(Reading& reading, Draft draft, std::span<const DraftPart> parts);

}  // namespace diorama::formats
