#pragma once

#include "formats/assembly/draft.hpp"

namespace diorama::formats::obj {

/// A `#MRGB` comment, in which ZBrush writes vertex colours: eight hexadecimal digits each, the first two being a mask.
struct PolypaintLine {
  std::string_view digits;
  std::size_t vertex_count;  ///< The vertices that precede it in its piece.
  std::uint64_t offset;
};

/// Collects the colours of a file's `#MRGB` comments.
class Polypaint {
 public:
  explicit Polypaint(Reading& reading) : reading_(reading) {}

  /// `first_vertex` is the number of vertices in earlier pieces.
  void add_line(const PolypaintLine& line, std::size_t first_vertex);

  /// A colour for each of the file's `vertex_count` vertices. Empty if the file has none or a line is malformed.
  Array<Color> make_vertex_colors(std::size_t vertex_count) const;

 private:
  /// Lines with no vertex between them.
  struct Block {
    std::size_t preceding_vertex_count;
    Array<Color> colors{};
  };

  Reading& reading_;
  std::vector<Block> blocks_;
  bool is_malformed_ = false;
};

}  // namespace diorama::formats::obj
