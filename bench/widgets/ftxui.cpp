// Times the FTXUI adapter, and prints Markdown rows.

#include <diorama/adapters/ftxui.hpp>
#include <ftxui/screen/terminal.hpp>

#include "widget.hpp"

int main() {
  ftxui::Terminal::SetColorSupport(ftxui::Terminal::TrueColor);
  bench::for_each_size([](const diorama::RenderOptions& options) {
    ftxui::Screen screen(options.size.width, options.size.height);
    const auto flush = [&] {
      screen.ToString();
      screen.Clear();
    };
    bench::time_widget(
        options, [&](const diorama::Frame& frame) { ftxui::Render(screen, diorama::ftxui_element(frame)); }, flush);
  });
}
