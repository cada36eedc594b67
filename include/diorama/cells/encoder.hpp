#pragma once

#include <diorama/base/error.hpp>
#include <diorama/cells/frame.hpp>
#include <diorama/cells/mode.hpp>
#include <diorama/cells/samples.hpp>

namespace diorama {

inline constexpr std::string_view ascii_ramp = " .:-=+*#%@";

/// Turns samples into cells.
class Encoder {
 public:
  struct Options {
    Mode mode = Mode::automatic;
    /// With `none`, a block glyph shows which samples are covered. Otherwise it splits them into two colours.
    ColorDepth colors = ColorDepth::truecolor;
    Color background{};                  ///< Clear: the terminal's own shows round the model.
    std::string_view character = "█";    ///< For `fixed`; only the first character counts.
    std::string_view ramp = ascii_ramp;  ///< For `shade` and `ascii`, from empty to fully lit.
    bool dither = false;                 ///< Shows shading as a pattern, where glyphs or colours are too few for it.
    bool light_screen = false;           ///< The terminal writes dark on light, so more ink stands for less light.
    Size cell_pixels = info(Mode::kitty).samples;  ///< For the pixel modes.
  };

  /// With the default options.
  Encoder();

  /// Fails if the character or the ramp is empty, or holds something that is not one column wide.
  static Result<Encoder> create(const Options& options);

  Mode mode() const { return mode_; }
  ColorDepth colors() const { return colors_; }
  Color background() const { return background_; }
  Size samples_per_cell() const { return samples_per_cell_; }

  /// Gives `frame` as many whole cells as the samples fill. In a pixel mode they are all `see_through`.
  void encode(const Samples& samples, Frame& frame) const;
  Frame encode(const Samples& samples) const;

 private:
  static constexpr std::size_t max_ramp = 256;

  Mode mode_ = Mode::quadrant;
  ColorDepth colors_ = ColorDepth::truecolor;
  Color background_{};
  Size samples_per_cell_ = info(mode_).samples;
  bool dither_ = false, dark_ink_ = false;
  std::array<char32_t, max_ramp> glyphs_;  ///< By mask, or the ramp.
  std::size_t ramp_length_ = 0;
};

}  // namespace diorama
