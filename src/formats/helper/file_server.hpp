#pragma once

#include <poll.h>

#include "formats/reading.hpp"

namespace diorama::formats {

/// Answers the importer process's requests for files, as protocol.hpp lays out, through `Reading::references`.
class FileServer {
 public:
  FileServer(Reading& reading, Descriptor socket) : reading_(reading), socket_(std::move(socket)) {}

  /// What to wait for before the next call of `transfer_data`.
  pollfd get_poll_request() const;
  /// Never blocks on the socket.
  void transfer_data();

  /// Names the first file that was outside the AssetScope. Empty if none was.
  const std::string& get_denial() const { return denial_; }

 private:
  std::string answer_request(std::string_view request);

  Reading& reading_;
  Descriptor socket_;
  std::string request_, response_;
  std::size_t sent_size_ = 0;
  std::string denial_;
};

}  // namespace diorama::formats
