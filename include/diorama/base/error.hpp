#pragma once

#include <expected>
#include <string>
#include <utility>

namespace diorama {

enum class ErrorKind {
  invalid_options,       ///< A render or loop option is out of range.
  invalid_viewport,      ///< A size is zero, negative or past the limit.
  invalid_mesh,          ///< Vertex, index or texture data do not fit together.
  invalid_scene,         ///< A node, light or camera cannot be drawn, or a handle is stale.
  unsupported_terminal,  ///< The terminal lacks the glyphs or colours that were asked for.
  render_failed,         ///< A renderer could not finish a picture.
  sink_failed,           ///< A sink refused a picture.
  loop_failed,           ///< A callback of the loop threw.
  terminal_failed,       ///< The terminal could not be opened, read or written.
  io,                    ///< A file could not be read or written.
  bad_file,              ///< A file is damaged, or of no known format.
  limit,                 ///< An input is past a stated limit.
};

struct Error {
  ErrorKind kind{};
  std::string message{};  ///< Names the thing at fault and the cause.
};

/// A value, or the reason why there is none.
template <class T = void>
using Result = std::expected<T, Error>;

/// The `Result<>` of a setter. Unlike `std::expected`, it can be discarded without a compiler warning.
struct Status : Result<> {
  using Result<>::expected;
  Status(Result<> result) : Result<>(std::move(result)) {}
};

inline std::unexpected<Error> fail(Error error) { return std::unexpected<Error>(std::move(error)); }
inline std::unexpected<Error> fail(ErrorKind kind, std::string message) { return fail({kind, std::move(message)}); }

}  // namespace diorama
