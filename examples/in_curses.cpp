// A 3D view in an ncurses window. Space pauses, and q quits.

#include <clocale>
#include <diorama/adapters/curses.hpp>
#include <diorama/diorama.hpp>

#define NCURSES_NOMACROS
#include <curses.h>

int main() {
  diorama::Scene scene;
  auto knot = scene.add({.mesh = diorama::shapes::torus_knot()});
  const auto camera = diorama::Camera::framing(scene);

  std::setlocale(LC_ALL, "");
  initscr();
  noecho();
  cbreak();
  curs_set(0);
  timeout(33);
  diorama::CursesPainter painter;
  diorama::Renderer renderer;
  diorama::Result<> drawn;
  WINDOW* const inside = newwin(1, 1, 1, 1);
  bool spinning = true;
  for (int key = 0; key != 'q' && drawn; key = getch()) {
    spinning ^= key == ' ';
    if (spinning) knot.rotate(diorama::axis::y, 0.033);
    diorama::RenderOptions options{.size = {std::max(COLS - 2, 1), std::max(LINES - 2, 1)}};
    wresize(inside, options.size.height, options.size.width);
    drawn = diorama::fit_to(painter.capabilities(), options)
                .and_then([&] { return renderer.render(scene, camera, options); })
                .and_then([&](diorama::Picture* picture) { return painter.draw(inside, picture->frame()); });
    box(stdscr, 0, 0);
    mvaddstr(0, 2, " Space: pause  q: quit ");
    wnoutrefresh(stdscr);
    wrefresh(inside);
  }
  delwin(inside);
  endwin();
  return drawn ? 0 : 1;
}
