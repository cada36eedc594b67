#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// The helper program runs decoders that may crash, or that are slow to load. It reads a request from standard input to
/// its end, and writes a reply to standard output. With exit status 1, the reply is the cause of the failure.
///
/// - `scene NAME EXTENSION`: the request is a model file. Reply frames: its up axis, `x`, `y` or `z`; its unit, which
///   may be empty; a GLB.
/// - `image`: the request is an image file. Reply frames: width and height; RGBA pixels.
/// - `draco`: request frames, for each mesh: its data; attribute ids. Reply frames, for each: indices; each attribute.
/// - `drc`: the request is a Draco file. Reply frames, each of which may be empty: triangle indices; positions, as
///   doubles; normals; UVs; RGB colours, with integer channels scaled to the range 0 to 1.
///
/// Numbers have 32 bits. Attributes are floats, but those of one component are whole numbers.
namespace diorama::formats::helper {

/// The helper program opens no file. It sends requests to its parent on this socket, one at a time: a FileOperation, a
/// path relative to the model's directory, and a NUL. The response is one frame. That is empty if the file is
/// unavailable, and else `+` followed, for `read`, by the file's contents.
inline constexpr int file_socket = 3;

enum class FileOperation : char {
  find = 'f',
  read = 'r',
  record = 'n',  ///< For `References::record`. The response is empty.
};

template <class Range>
std::string_view raw_bytes(const Range& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

/// A frame is some bytes, after their count.
inline void put_frame(std::string& frames, std::string_view bytes) {
  const std::uint64_t size = bytes.size();
  frames.append(reinterpret_cast<const char*>(&size), sizeof(size)).append(bytes);
}

/// Empty once the frames run out.
inline std::string_view take_frame(std::string_view& frames) {
  std::uint64_t size = 0;
  if (frames.size() < sizeof(size)) return frames = {};
  std::memcpy(&size, frames.data(), sizeof(size));
  const std::string_view bytes = frames.substr(sizeof(size), size);
  frames.remove_prefix(sizeof(size) + bytes.size());
  return bytes;
}

}  // namespace diorama::formats::helper
