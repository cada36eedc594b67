#include "chafa.hpp"

#include <chafa/chafa.h>

#include "subject.hpp"

namespace bench {

struct Chafa::State {
  ChafaCanvas* canvas;
  ChafaTermInfo* terminal;
};

Chafa::Chafa(Output output) {
  ChafaSymbolMap* const symbols = chafa_symbol_map_new();
  chafa_symbol_map_apply_selectors(symbols, "sextant+space+solid", nullptr);
  chafa_symbol_map_add_by_range(symbols, U'▌', U'▌');
  chafa_symbol_map_add_by_range(symbols, U'▐', U'▐');
  ChafaCanvasConfig* const config = chafa_canvas_config_new();
  chafa_canvas_config_set_geometry(config, grid.width, grid.height);
  chafa_canvas_config_set_cell_geometry(config, 8, 16);
  chafa_canvas_config_set_symbol_map(config, symbols);
  if (output == Output::sixel) chafa_canvas_config_set_pixel_mode(config, CHAFA_PIXEL_MODE_SIXELS);
  state_ =
      std::make_unique<State>(chafa_canvas_new(config), chafa_term_db_get_fallback_info(chafa_term_db_get_default()));
  chafa_canvas_config_unref(config);
  chafa_symbol_map_unref(symbols);
}

Chafa::~Chafa() {
  chafa_canvas_unref(state_->canvas);
  chafa_term_info_unref(state_->terminal);
}

std::string Chafa::draw(const diorama::Image& image) {
  chafa_canvas_draw_all_pixels(state_->canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED,
                               reinterpret_cast<const guint8*>(image.pixels.data()), image.width, image.height,
                               4 * image.width);
  GString* const text = chafa_canvas_print(state_->canvas, state_->terminal);
  std::string bytes(text->str, text->len);
  g_string_free(text, TRUE);
  return bytes;
}

}  // namespace bench
