#include <diorama/terminal/cell_writer.hpp>
#include <diorama/terminal/pixel_writer.hpp>

#include "terminal/graphics/base64.hpp"
#include "terminal/graphics/flatten.hpp"
#include "terminal/graphics/kitty.hpp"
#include "terminal/graphics/sixel.hpp"
#include "terminal/graphics/tmux.hpp"
#include "terminal/room.hpp"

namespace diorama {
namespace {

/// iTerm2 and tmux drop a longer sequence.
constexpr std::size_t longest_image = (1 << 20) - 64;

Size cells_of(const Picture& picture) {
  const Size pixels = picture.samples().size(), per_cell = picture.encoder().samples_per_cell();
  return {pixels.width / per_cell.width, pixels.height / per_cell.height};
}

void move_from_home(Point cell, std::string& out) {
  if (cell.y > 0) out += std::format("\x1b[{}B", cell.y);
  if (cell.x > 0) out += std::format("\x1b[{}C", cell.x);
}

/// Draws an image with one of the protocols that put it in the cells, in as many pieces as their limits call for.
struct Tiles {
  const Picture& picture;
  const Image& image;
  const Capabilities& capabilities;
  SixelEncoder& sixel;
  std::string_view home;
  std::string& out;
  int count = 0;

  /// Leaves the cursor anywhere.
  void draw(Point corner, Size cells) {
    const Graphics& graphics = capabilities.graphics;
    const bool is_sixel = picture.encoder().mode() == Mode::sixel;
    const Size cell = is_sixel ? shown_cell() : picture.encoder().samples_per_cell();
    const Point from{corner.x * cell.width, corner.y * cell.height};
    const Size pixels{cells.width * cell.width, cells.height * cell.height};
    const bool too_high = is_sixel && pixels.height > graphics.largest_sixel.height;
    // Sixel is cut between rows only where that is a whole number of bands.
    if (const int upper = cells.height / 12 * 6; too_high && upper > 0) {
      draw(corner, {cells.width, upper});
      return draw({corner.x, corner.y + upper}, {cells.width, cells.height - upper});
    }
    if (is_sixel && pixels.width > graphics.largest_sixel.width && cells.width > 1) return draw_halves(corner, cells);

    const Size all = cells_of(picture);
    const std::string sequence =
        is_sixel ? sixel.encode(image, {all.width * cell.width, all.height * cell.height}, from, pixels)
                 : iterm2_image(from, pixels, cells);
    if ((!is_sixel || graphics.under_tmux) && sequence.size() > longest_image && cells.width > 1)
      return draw_halves(corner, cells);
    if (count++ > 0) out += home;
    move_from_home(corner, out);
    append_sequence(out, sequence, graphics.under_tmux && !(is_sixel && graphics.tmux_draws_sixel));
  }

  void draw_halves(Point corner, Size cells) {
    const int left = cells.width / 2;
    draw(corner, {left, cells.height});
    draw({corner.x + left, corner.y}, {cells.width - left, cells.height});
  }

  /// A terminal does not stretch sixel, so that is done here.
  Size shown_cell() const { return capabilities.cell_pixels.value_or(picture.encoder().samples_per_cell()); }

  std::string iterm2_image(Point from, Size pixels, Size cells) const {
    const std::string file = png_of(image, from, pixels, picture.is_rough() ? Effort::quick : Effort::thorough);
    return std::format("\x1b]1337;File=inline=1;size={};width={};height={};preserveAspectRatio=0:{}\a", file.size(),
                       cells.width, cells.height, base64(file));
  }
};

/// In motion the empty margin is left out, since compressing and copying it would take longer than drawing the rest.
void draw_cropped(const Image& image, Size cell, const Graphics& graphics, std::string_view home, std::string& out) {
  const auto [corner, cells] = cells_that_show(image, cell);
  Image part{cells.width * cell.width, cells.height * cell.height, {}};
  part.pixels.resize(static_cast<std::size_t>(part.width) * part.height);
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&image.at(corner.x * cell.width, corner.y * cell.height + y), part.width, &part.at(0, y));
  move_from_home(corner, out);
  kitty::draw(out, part, cells, graphics, Effort::quick);
  out += home;
}

/// Adds the image, of which the first `rows` rows may be left at that. Returns how many pieces it took.
int draw_image(const Picture& picture, const Image& image, const Backdrop& backdrop, int rows,
               const Capabilities& capabilities, SixelEncoder& sixel, std::string_view home, std::string& out) {
  const Mode mode = picture.encoder().mode();
  if (mode == Mode::kitty && picture.is_rough() && !capabilities.graphics.under_tmux) {
    draw_cropped(image, picture.encoder().samples_per_cell(), capabilities.graphics, home, out);
    return 1;
  }
  if (mode == Mode::kitty) {
    kitty::draw(out, image, cells_of(picture), capabilities.graphics,
                picture.is_rough() ? Effort::quick : Effort::thorough);
    return 1;
  }
  if (mode == Mode::sixel)
    sixel.choose_colors(image, backdrop.behind_nothing, capabilities.graphics.sixel_colors, picture.is_rough());
  Tiles tiles{picture, image, capabilities, sixel, home, out};
  if (rows > 0) tiles.draw({}, {cells_of(picture).width, rows});
  return tiles.count;
}

bool uses_placeholders(const Picture& picture, const Capabilities& capabilities) {
  return picture.encoder().mode() == Mode::kitty && capabilities.graphics.under_tmux;
}

}  // namespace

std::string to_still(Picture& picture, const Capabilities& capabilities) {
  const Frame& frame = picture.frame();
  const ColorDepth colors = picture.encoder().colors();
  if (!info(picture.encoder().mode()).pixels) return to_ansi(frame, colors);

  Capabilities direct = capabilities;
  direct.graphics.shared_memory = false;  // The program may be gone before the terminal reads it.
  const int rows = frame.size().height;
  const Backdrop backdrop = backdrop_for(picture, direct, false);
  Image image;
  flatten(picture, backdrop, image);
  SixelEncoder sixel;
  std::string out;
  const std::string home = top_of_room(rows + 1);
  const int pieces = draw_image(picture, image, backdrop, cells_of(picture).height, direct, sixel, home, out);
  if (uses_placeholders(picture, direct)) {
    for (int y = 0; y < rows; ++y) out.append(kitty::placeholders(frame, y, colors, direct.graphics)).push_back('\n');
    return out;
  }

  // Some previewers break on any sequence round an image, so there are none unless they are needed.
  CellWriter text;
  text.update(Frame(frame.size()), colors);
  const std::string_view labels = text.update(frame, colors);
  if (labels.empty() && pieces == 1 && picture.encoder().mode() != Mode::kitty && !direct.graphics.under_tmux)
    return out.append("\n");
  return std::format("{}{}{}{}\0338", make_room(rows + 1), out, home, labels);
}

struct PixelWriter::State {
  CellWriter text;
  std::vector<std::string> placeholder_rows;
  SixelEncoder sixel;
  Image image, shown;
  Mode mode = Mode::automatic;  ///< Of what is shown.
  std::string bytes;

  void write_placeholders(const Frame& frame, ColorDepth colors, const Graphics& graphics, std::string_view home) {
    placeholder_rows.resize(frame.size().height);
    for (int y = 0; y < frame.size().height; ++y) {
      std::string row = kitty::placeholders(frame, y, colors, graphics);
      if (row == placeholder_rows[y]) continue;
      if (y > 0) bytes += std::format("\x1b[{}B", y);
      bytes.append(row).append(home);
      placeholder_rows[y] = std::move(row);
    }
  }
};

PixelWriter::PixelWriter() : state_(std::make_unique<State>()) {}
PixelWriter::~PixelWriter() = default;
PixelWriter::PixelWriter(PixelWriter&& other) noexcept = default;
PixelWriter& PixelWriter::operator=(PixelWriter&& other) noexcept = default;

std::string_view PixelWriter::update(Picture& picture, const Terminal& terminal) {
  State& state = *state_;
  const Capabilities capabilities = terminal.capabilities();
  const Mode mode = picture.encoder().mode();
  const ColorDepth colors = picture.encoder().colors();
  const Frame& frame = picture.frame();
  const std::string home = terminal.home();
  if (mode != state.mode)
    hide(terminal);
  else
    state.bytes.clear();
  state.mode = mode;

  const bool placeholders = uses_placeholders(picture, capabilities);
  const Frame blank(placeholders ? frame.size() : Size{});
  const std::string_view text = state.text.update(placeholders ? blank : frame, colors);
  state.bytes += text;
  if (placeholders && !text.empty()) state.placeholder_rows.clear();

  const Backdrop backdrop = backdrop_for(picture, capabilities, true);
  flatten(picture, backdrop, state.image);
  const bool erased = text.starts_with("\r\x1b[J");
  if (erased || state.image.width != state.shown.width || state.image.pixels != state.shown.pixels) {
    // An image that touches the bottom row can scroll the screen.
    const int rows = std::min(cells_of(picture).height, terminal.size().height - 1);
    draw_image(picture, state.image, backdrop, rows, capabilities, state.sixel, home, state.bytes);
    std::swap(state.image, state.shown);
    if (mode != Mode::kitty) {
      state.text.forget_text(rows);
      state.bytes.append(home).append(state.text.update(frame, colors));
    }
  }
  if (placeholders) state.write_placeholders(frame, colors, capabilities.graphics, home);
  return state.bytes;
}

std::string_view PixelWriter::hide(const Terminal& terminal) {
  const bool was_kitty = std::exchange(state_->mode, Mode::automatic) == Mode::kitty;
  forget();
  return state_->bytes = was_kitty ? kitty::erase(terminal.capabilities().graphics) : "";
}

void PixelWriter::forget() { state_->text.forget(); }

}  // namespace diorama
