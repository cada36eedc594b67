#include <cerrno>
#include <cstring>
#include <diorama/terminal/terminal.hpp>
#include <format>
#include <utility>

#include "base/try.hpp"
#include "terminal/room.hpp"

namespace diorama {
namespace {

class Stream final : public Terminal {
 public:
  Stream(std::FILE* file, Size size, const Capabilities& capabilities)
      : file_(file), size_(size), capabilities_(capabilities) {}
  ~Stream() override {
    if (started_) std::ignore = print(file_, leave_room);
  }

  Size size() const override { return size_; }
  Capabilities capabilities() const override { return capabilities_; }

  std::string home() const override { return top_of_room(size_.height); }

  Result<> write(std::string_view bytes) override {
    if (!std::exchange(started_, true)) DIORAMA_TRY(print(file_, make_room(size_.height)));
    return print(file_, bytes);
  }

  Result<> wait(std::optional<Seconds> timeout, const std::stop_token& /*stop*/, std::vector<Event>& events) override {
    if (!timeout) events.emplace_back(Closed{});
    return {};
  }

 private:
  std::FILE* file_;
  Size size_;
  Capabilities capabilities_;
  bool started_ = false;
};

}  // namespace

Result<> print(std::FILE* file, std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0) return {};
  return fail(ErrorKind::io, std::format("cannot write {}: {}", file == stdout ? "to standard output" : "a frame",
                                         std::strerror(errno)));
}

std::unique_ptr<Terminal> open_stream(std::FILE* file, Size size, const Capabilities& capabilities) {
  return std::make_unique<Stream>(file, size, capabilities);
}

}  // namespace diorama
