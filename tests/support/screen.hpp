#pragma once

#include <diorama/cells/frame.hpp>
#include <memory>
#include <optional>

struct VTerm;

namespace diorama::test {

/// A terminal's screen, as libvterm keeps it.
class Screen {
 public:
  struct Modes {
    bool cursor_visible = true;
    bool alternate = false;
    bool mouse = false;

    bool operator==(const Modes&) const = default;
  };

  explicit Screen(Size size);
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// Returns what the terminal replies.
  std::string feed(std::string_view bytes);
  /// As a terminal's driver does, puts a carriage return before each line feed.
  void feed_lines(std::string_view text);
  void resize(Size size);

  Size size() const;
  Modes modes() const { return modes_; }
  Point cursor() const;
  /// Whether text written now would have the terminal's own colours.
  bool has_plain_pen() const;

  /// Palette colours come back as RGB. A space has no foreground.
  Cell cell(Point point) const;
  /// The palette entry of a cell's foreground, if it has one.
  std::optional<int> palette_foreground(Point point) const;
  Frame frame() const;

  /// Without trailing spaces.
  std::string line(int row) const;
  std::string text() const;
  /// The lines that have scrolled off the top.
  const std::vector<std::string>& scrollback() const { return scrollback_; }

 private:
  VTerm* terminal_;
  Modes modes_;
  std::string replies_, unfinished_;
  std::vector<std::string> scrollback_;
};

/// A frame with only what a terminal holds: no brightness, and no foreground for a space.
Frame as_shown(Frame frame);

}  // namespace diorama::test
