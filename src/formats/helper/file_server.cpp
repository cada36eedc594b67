#include "formats/helper/file_server.hpp"

#include <sys/socket.h>

#include "formats/helper/protocol.hpp"

namespace diorama::formats {

pollfd FileServer::get_poll_request() const {
  return {socket_.get(), static_cast<short>(response_.empty() ? POLLIN : POLLOUT), 0};
}

void FileServer::transfer_data() {
  constexpr std::size_t max_request_size = 1 << 16;
  const bool is_sending = !response_.empty();
  std::array<char, 4096> buffer;
  const ssize_t count = uninterrupted([&] {
    return is_sending
               ? send(socket_.get(), &response_[sent_size_], response_.size() - sent_size_, MSG_NOSIGNAL | MSG_DONTWAIT)
               : recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  });
  if (count < 0 && errno == EAGAIN) return;
  if (count <= 0 || request_.size() > max_request_size) {
    socket_.close();
  } else if (is_sending) {
    sent_size_ += count;
    if (sent_size_ == response_.size()) response_ = {};
  } else {
    request_.append(buffer.data(), count);
    if (!request_.ends_with('\0')) return;
    request_.pop_back();
    sent_size_ = 0;
    helper::put_frame(response_, answer_request(std::exchange(request_, {})));
  }
}

std::string FileServer::answer_request(std::string_view request) {
  if (request.empty()) return {};
  const auto operation = static_cast<helper::FileOperation>(request[0]);
  const std::string name(request.substr(1));
  const std::filesystem::path directory = reading_.path.parent_path();
  if (operation == helper::FileOperation::record) {
    reading_.references.record(directory, name);
    return {};
  }
  try {
    const ReferenceKind kind = get_extension(name) == "mtl" ? ReferenceKind::material : ReferenceKind::geometry;
    const std::filesystem::path path = reading_.references.find(directory, name, kind);
    return operation == helper::FileOperation::read ? "+" + reading_.references.open(path).text() : "+";
  } catch (const ScopeViolation& violation) {
    // assimp retries a path in several spellings, so only the first is reported.
    if (denial_.empty()) denial_ = std::format("file {} was left out: {}", quote(name), violation.cause);
  } catch (const ParseError& parse_error) {
    if (parse_error.kind == ErrorKind::limit) throw;
  }
  return {};
}

}  // namespace diorama::formats
