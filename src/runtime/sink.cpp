#include <algorithm>
#include <cmath>
#include <diorama/runtime/sink.hpp>

namespace diorama {
namespace {

/// The seconds for which a rough frame should keep the link busy.
constexpr double cell_frame_time = 0.04, pixel_frame_time = 0.06;

}  // namespace

Result<> TerminalSink::show(Picture& picture) {
  const bool pixels = info(picture.encoder().mode()).pixels;
  last_coarseness_ = picture.is_rough() ? coarseness() : 1;
  constexpr std::string_view begin = "\x1b[?2026h", end = "\x1b[?2026l";
  bytes_ = begin;
  if (std::exchange(pixels_, pixels) != pixels) {
    bytes_ += pixel_writer_.hide(terminal_);
    cell_writer_.forget();
  }
  bytes_ += pixels ? pixel_writer_.update(picture, terminal_) : update_cells(picture);
  if (bytes_ == begin && !every_frame_) return {};
  bytes_ += end;
  bytes_written_ += bytes_.size();
  return terminal_.write(bytes_);
}

std::string_view TerminalSink::update_cells(Picture& picture) {
  constexpr float least_price = Thrift{}.price, most_price = 400 * least_price;
  constexpr double least_slice = 4096;
  Thrift thrift{.price = price_, .repeats = terminal_.capabilities().repeats};
  const auto speed = every_frame_ ? std::nullopt : terminal_.bytes_per_second();
  if (!speed) return cell_writer_.update(picture, thrift);

  const double budget = std::min(*speed * cell_frame_time, 1e9);
  if (!picture.is_rough()) thrift.most_bytes = static_cast<std::size_t>(std::max(budget, least_slice));
  const std::string_view changes = cell_writer_.update(picture, thrift);
  if (picture.is_rough()) {
    const double load = std::clamp(static_cast<double>(changes.size()) / budget, 0.7, 2.0);
    price_ = std::clamp(price_ * static_cast<float>(load), least_price, most_price);
  }
  return changes;
}

void TerminalSink::forget() {
  cell_writer_.forget();
  pixel_writer_.forget();
}

int TerminalSink::coarseness() const {
  const auto speed = terminal_.bytes_per_second();
  if (!pixels_ || !speed || every_frame_) return 1;
  // Bytes fall a little more slowly than pixels. A step is taken only for a clear gain, lest the picture pump.
  const double ideal =
      last_coarseness_ * std::pow(static_cast<double>(bytes_.size()) / (*speed * pixel_frame_time), 0.6);
  if (ideal < last_coarseness_ + 0.2 && ideal > last_coarseness_ - 1.2) return last_coarseness_;
  return static_cast<int>(std::ceil(std::clamp(ideal, 1.0, 8.0)));
}

}  // namespace diorama
