#include "output.hpp"

#include <diorama/terminal/cell_writer.hpp>

namespace diorama::node {
namespace {

/// 0xRRGGBB, or -1 for the terminal's own colour.
float packed(Color color) { return color.a == 0 ? -1.0F : static_cast<float>(color.r << 16 | color.g << 8 | color.b); }

/// Frame::to_string, but in JavaScript's own UTF-16: the way through UTF-8 would be a fifth of a small scene's time.
Napi::Value to_glyphs(Napi::Env env, const Frame& frame) {
  const auto [width, height] = frame.size();
  Array<char16_t> text(static_cast<std::size_t>(2 * width + 1) * height);
  char16_t* next = text.data();
  for (int y = 0; y < height; ++y) {
    if (y > 0) *next++ = u'\n';
    for (const Cell& cell : frame.row(y)) {
      const bool pair = cell.glyph > 0xffff;
      if (pair) *next++ = 0xd7c0 + (cell.glyph >> 10);
      *next++ = static_cast<char16_t>(pair ? 0xdc00 + (cell.glyph & 0x3ff) : cell.glyph);
    }
  }
  return Napi::String::New(env, text.data(), next - text.data());
}

}  // namespace

Napi::Value to_text(Napi::Env env, const Frame& frame, ColorDepth colors) {
  if (colors == ColorDepth::none) return to_glyphs(env, frame);
  const std::string lines = to_ansi(frame, colors);
  return Napi::String::New(env, lines.data(), lines.size() - 1);
}

Napi::Value to_packed_frame(Napi::Env env, const Frame& frame) {
  const auto [width, height] = frame.size();
  auto cells = Napi::Float32Array::New(env, std::size_t{4} * width * height);
  float* next = cells.Data();
  for (int y = 0; y < height; ++y) {
    for (const Cell& cell : frame.row(y)) {
      *next++ = static_cast<float>(cell.glyph);
      *next++ = cell.brightness;
      *next++ = cell.glyph == U' ' ? -1 : packed(cell.foreground);
      *next++ = packed(cell.background);
    }
  }
  auto result = Napi::Object::New(env);
  result["width"] = width;
  result["height"] = height;
  result["cells"] = cells;
  return result;
}

}  // namespace diorama::node
