#include "formats/obj/polypaint.hpp"

#include <algorithm>
#include <charconv>

namespace diorama::formats::obj {

void Polypaint::add_line(const PolypaintLine& line, std::size_t first_vertex) {
  constexpr std::size_t digits_per_color = 8;
  if (is_malformed_) return;
  const std::size_t vertex_count = first_vertex + line.vertex_count;
  if (blocks_.empty() || blocks_.back().preceding_vertex_count != vertex_count) blocks_.push_back({vertex_count});
  for (std::size_t offset = 0; offset < line.digits.size(); offset += digits_per_color) {
    const std::string_view digits = line.digits.substr(offset, digits_per_color);
    std::uint32_t mrgb = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), mrgb, 16).ptr - digits.data() !=
        digits_per_color) {
      reading_.warn_at(line.offset, "{} is not 8 hexadecimal digits, so the #MRGB colours were left out",
                       quote(digits));
      is_malformed_ = true;
      return;
    }
    blocks_.back().colors.emplace_back(mrgb & 0xffffffU);
  }
}

Array<Color> Polypaint::make_vertex_colors(std::size_t vertex_count) const {
  if (blocks_.empty() || is_malformed_) return {};
  Array<Color> colors(vertex_count, plain_color);
  std::size_t end = 0;
  for (const Block& block : blocks_) {
    // A block colours the vertices just before it, which skips those of an unpainted object. If there are too few of
    // them, it precedes its vertices and continues from the previous block.
    end = std::max(end + block.colors.size(), block.preceding_vertex_count);
    if (end > vertex_count) {
      reading_.warn("there are more #MRGB colours than the {} vertices, so they were left out", vertex_count);
      return {};
    }
    std::ranges::copy(block.colors, colors.data() + (end - block.colors.size()));
  }
  return colors;
}

}  // namespace diorama::formats::obj
