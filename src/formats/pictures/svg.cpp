#include <diorama/base/text.hpp>
#include <format>
#include <map>

#include "formats/pictures/cell_look.hpp"

namespace diorama {
namespace {

/// Shapes are laid out in these units to a cell, in which every block has whole corners.
constexpr int cell_units = 12;

/// Rectangles by their paint, each joined to the one on its left where they meet.
class SvgLayer {
 public:
  void add(Color color, Point corner, Size size) {
    std::vector<Piece>& pieces = pieces_[std::bit_cast<std::uint32_t>(color)];
    // A cell has at most four rows of blocks, so the neighbour is among the last few.
    for (Piece& piece : std::span(pieces).last(std::min<std::size_t>(pieces.size(), 4))) {
      if (piece.corner == Point{corner.x - piece.size.width, corner.y} && piece.size.height == size.height) {
        piece.size.width += size.width;
        return;
      }
    }
    pieces.push_back({corner, size});
  }

  void write(std::string& svg) const {
    for (const auto& [bits, pieces] : pieces_) {
      const auto color = std::bit_cast<Color>(bits);
      svg += std::format(R"(<path fill="{}"{} d=")", to_hex(color),
                         color.a < 255 ? std::format(R"( fill-opacity="{:.2f}")", color.a / 255.0) : "");
      for (const auto& [corner, size] : pieces)
        svg += std::format("M{} {}h{}v{}h-{}z", corner.x, corner.y, size.width, size.height, size.width);
      svg += "\"/>\n";
    }
  }

 private:
  struct Piece {
    Point corner;
    Size size;
  };
  std::map<std::uint32_t, std::vector<Piece>> pieces_;
};

std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter == U'<' || letter == U'>' || letter == U'&') {
      escaped += std::format("&#{};", static_cast<int>(letter));
    } else {
      append_utf8(escaped, letter == 0xfffe || letter == 0xffff ? 0xfffd : letter);
    }
  }
  return escaped;
}

/// Letters of one colour that follow each other in a row. Each is given its own column, whatever the font.
struct SvgWord {
  Color ink{};
  std::string columns;  ///< The x attribute: one position for each character.
  std::string text;

  void flush(float baseline, std::string& svg) {
    if (!text.empty())
      svg += std::format("<text x=\"{}\" y=\"{:g}\" fill=\"{}\">{}</text>\n", columns, baseline, to_hex(ink),
                         xml_text(text));
    *this = {};
  }
};

}  // namespace

std::string encode_svg(const Frame& frame, const Paper& paper, float cell_aspect) {
  const float row_height = cell_units * cell_aspect, font_size = std::min(cell_units / 0.6F, row_height / 1.16F);
  SvgLayer backgrounds, blocks;
  std::map<std::uint32_t, std::string> dots;
  std::string words;
  const Size size = frame.size();
  if (paper.background.a != 0)
    backgrounds.add(paper.background, {}, {size.width * cell_units, size.height * cell_units});
  std::string shapes;
  backgrounds.write(shapes);
  backgrounds = {};

  for (int row = 0; row < size.height; ++row) {
    SvgWord word;
    const float baseline = (static_cast<float>(row) + 0.5F) * row_height + 0.35F * font_size;
    for (int column = 0; column < size.width; ++column) {
      const CellLook look = look_of(frame, {column, row}, paper);
      const Point corner{column * cell_units, row * cell_units};
      if (look.background.a != 0 && look.background != paper.background)
        backgrounds.add(look.background, corner, {cell_units, cell_units});
      if (look.text.empty() || look.ink != word.ink) word.flush(baseline, words);
      word.ink = look.ink;
      if (!look.text.empty()) word.columns += std::format("{}{}", word.columns.empty() ? "" : " ", corner.x);
      word.text += look.text;
      // Places are counted in code points, so a cluster ends a word.
      if (frame.at({column, row}).glyph > 0xffff) word.flush(baseline, words);

      const Size grid = look.shape ? look.shape->grid : Size{};
      for (int i = 0; i < grid.width * grid.height; ++i) {
        if (!look.shape->has(i % grid.width, i / grid.width)) continue;
        const Size part{cell_units / grid.width, cell_units / grid.height};
        const Point at{corner.x + i % grid.width * part.width, corner.y + i / grid.width * part.height};
        if (look.shape->dots) {
          dots[std::bit_cast<std::uint32_t>(look.ink)] +=
              std::format("M{} {:g}h0", at.x + part.width / 2, (at.y + part.height / 2.0) * cell_aspect);
        } else {
          blocks.add({look.ink.r, look.ink.g, look.ink.b, look.shape->alpha}, at, part);
        }
      }
    }
    word.flush(baseline, words);
  }
  backgrounds.write(shapes);
  blocks.write(shapes);

  std::string lines;
  for (const auto& [bits, path] : dots)
    lines += std::format("<path stroke=\"{}\" d=\"{}\"/>\n", to_hex(std::bit_cast<Color>(bits)), path);
  return std::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1:g}\" viewBox=\"0 0 {0} {1:g}\">\n"
      "<g transform=\"scale(1 {2:g})\" shape-rendering=\"crispEdges\">\n{3}</g>\n"
      "<g stroke-width=\"{4:g}\" stroke-linecap=\"round\">\n{5}</g>\n"
      "<g font-family=\"monospace\" font-size=\"{6:g}\">\n{7}</g>\n</svg>\n",
      size.width * cell_units, static_cast<float>(size.height) * row_height, cell_aspect, shapes,
      2 * dot_radius * std::min(cell_units / 2.0F, row_height / 4), lines, font_size, words);
}

}  // namespace diorama
