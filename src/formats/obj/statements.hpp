#pragma once

#include "formats/assembly/draft.hpp"
#include "formats/input/pieces.hpp"
#include "formats/input/scanner.hpp"
#include "formats/obj/polypaint.hpp"

namespace diorama::formats::obj {

/// The indices that one piece gives into one of the file's lists, before it is known how long that list is.
class Indices {
 public:
  /// An index as it was written, and where.
  struct Extreme {
    std::int64_t index = 0;
    std::int64_t reach = 0;  ///< How many items there must be: in the whole file, or before this piece.
    std::uint64_t offset = 0;
  };

  Extreme forward, backward;

  /// Reads an index, when the piece has so far listed `listed` items. The result needs `resolve`.
  std::uint32_t read(Scanner& line, std::size_t listed) {
    const std::int64_t index = line.integer();
    if (index <= 0) return read_backward(index, listed, line.offset());
    if (index > forward.reach) forward = {index, index, line.offset()};
    return static_cast<std::uint32_t>(index - 1);
  }

  /// Counts from the start of the file, given how many items earlier pieces listed.
  void resolve(std::span<std::uint32_t> indices, std::size_t earlier, std::string_view things) const;

 private:
  std::uint32_t read_backward(std::int64_t index, std::size_t listed, std::uint64_t offset);

  bool any_backward_ = false;
};

/// How many of each primitive have been read, indexed by `Primitive` less one.
using Tally = std::array<std::size_t, 3>;

/// A line that changes how later primitives are named or look.
struct Switch {
  enum class Kind { object, group, material, library };

  Kind kind;
  std::string_view name;
  Tally tally;
};

/// What one piece of an OBJ file says.
struct Statements {
  Batch batch;
  Array<std::uint32_t> points;
  Array<Vec2> uvs;
  Array<Vec3> normals;
  /// For each corner of the faces, up to the last that has one.
  Array<std::uint32_t> uv_corners, normal_corners;
  Indices vertex_indices, uv_indices, normal_indices;
  std::vector<Switch> switches;
  std::vector<PolypaintLine> polypaint_lines;
  std::size_t triangles = 0;
  std::optional<ParseError> first_unknown;

  void parse(const Piece& piece);
  Tally tally() const { return {points.size(), batch.lines.size() / 2, triangles}; }

 private:
  void parse_vertex(Scanner& line);
  void parse_face(Scanner& line);
  void parse_comment(Scanner& line);
  void parse_rare(std::string_view keyword, Scanner& line);
  std::uint32_t read_bare_corner(Scanner& line);
};

}  // namespace diorama::formats::obj
