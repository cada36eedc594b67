// Times the ncurses adapter, and prints Markdown rows.

#include <clocale>
#include <diorama/adapters/curses.hpp>

#include "widget.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

int main() {
  std::setlocale(LC_ALL, "C.UTF-8");
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> nowhere(std::fopen("/dev/null", "r+"), std::fclose);
  if (!newterm("xterm-256color", nowhere.get(), nowhere.get())) return 1;
  diorama::CursesPainter painter;
  bench::for_each_size([&](const diorama::RenderOptions& options) {
    resizeterm(options.size.height, options.size.width);
    bench::time_widget(
        options, [&](const diorama::Frame& frame) { painter.draw(stdscr, frame).value(); }, [] { refresh(); });
  });
  endwin();
}
