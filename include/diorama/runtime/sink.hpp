#pragma once

#include <diorama/cells/picture.hpp>
#include <diorama/terminal/cell_writer.hpp>
#include <diorama/terminal/pixel_writer.hpp>

namespace diorama {

/// Where a loop's pictures go.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual Result<> show(Picture& picture) = 0;

  /// What it showed is gone, so the next picture must be shown whole.
  virtual void forget() {}

  /// False if it showed only a part of the last picture, and wants it again.
  virtual bool finished() const { return true; }

  /// By how much each side of the next rough picture in a pixel mode should shrink.
  virtual int coarseness() const { return 1; }
};

/// Writes what changed, as one synchronized update. The slower the terminal's link, the less it sends of rough
/// pictures, and the more updates it spreads exact cells over, so that a key is never stuck behind them.
class TerminalSink final : public Sink {
 public:
  /// With `every_frame`, a picture in which nothing changed is still marked as a frame.
  explicit TerminalSink(Terminal& terminal, bool every_frame = false)
      : terminal_(terminal), every_frame_(every_frame) {}

  Result<> show(Picture& picture) override;
  void forget() override;
  bool finished() const override { return pixels_ || cell_writer_.finished(); }
  int coarseness() const override;

  std::size_t bytes_written() const { return bytes_written_; }

 private:
  std::string_view update_cells(Picture& picture);

  Terminal& terminal_;
  bool every_frame_;
  bool pixels_ = false;  ///< The last picture was sent as such.
  CellWriter cell_writer_;
  PixelWriter pixel_writer_;
  float price_ = Thrift{}.price;
  int last_coarseness_ = 1;
  std::string bytes_;
  std::size_t bytes_written_ = 0;
};

/// Hands each frame to a function. `Frame::to_string` and `to_ansi` make text of it.
class CallbackSink final : public Sink {
 public:
  explicit CallbackSink(std::function<void(const Frame&)> receive) : receive_(std::move(receive)) {}

  Result<> show(Picture& picture) override {
    receive_(picture.frame());
    return {};
  }

 private:
  std::function<void(const Frame&)> receive_;
};

}  // namespace diorama
