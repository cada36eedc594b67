#include "formats/assembly/draft.hpp"
#include "formats/helper/helper.hpp"
#include "formats/helper/protocol.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

template <class T>
Array<T> take_array(std::string_view& frames) {
  const std::string_view bytes = helper::take_frame(frames);
  Array<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

Draft decode_drc_file(Reading& reading) {
  const std::string reply = run_helper(reading, {"drc"}, reading.source.text());
  std::string_view frames = reply;
  Draft draft;
  draft.faces.corners = take_array<std::uint32_t>(frames);
  draft.coordinates.append(take_array<glm::dvec3>(frames), 1);
  draft.normals = take_array<Vec3>(frames);
  draft.uvs = take_array<Vec2>(frames);
  draft.levels = take_array<Vec3>(frames);
  return draft;
}

}  // namespace

// Without polygons or per-corner attributes, indices are first used by make_mesh, which validates them.
void read_drc(Reading& reading) { add_draft(reading, decode_drc_file(reading)); }

}  // namespace diorama::formats
