#include "formats/gltf/buffers.hpp"

#include <meshoptimizer.h>

#include "formats/input/uri.hpp"

namespace diorama::formats::gltf {
namespace {

Array<char> decode_base64(std::string_view text) {
  static constexpr auto values = [] {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};
    table.fill(64);
    for (std::size_t i = 0; i < digits.size(); ++i) table[digits[i]] = static_cast<std::uint8_t>(i);
    return table;
  }();
  Array<char> bytes(text.size() * 3 / 4);
  char* out = bytes.data();
  unsigned bits = 0;
  int held = 0;
  for (const unsigned char c : text.substr(0, text.find('='))) {
    if (c <= ' ') continue;
    if (values[c] == 64) throw_parse_error("its base64 is damaged");
    bits = bits << 6 | values[c];
    held += 6;
    if (held >= 8) *out++ = static_cast<char>(bits >> (held -= 8));
  }
  bytes.resize(out - bytes.data());
  return bytes;
}

/// The decoders assert what the extension requires of counts and strides, so those are checked first.
bool decode_stream(std::string_view mode, std::string_view packed, std::size_t count, std::size_t stride, char* out) {
  const auto* in = reinterpret_cast<const unsigned char*>(packed.data());
  if (mode == "ATTRIBUTES")
    return stride % 4 == 0 && meshopt_decodeVertexBuffer(out, count, stride, in, packed.size()) == 0;
  if (stride != 2 && stride != 4) return false;
  if (mode == "INDICES") return meshopt_decodeIndexSequence(out, count, stride, in, packed.size()) == 0;
  return mode == "TRIANGLES" && count % 3 == 0 && meshopt_decodeIndexBuffer(out, count, stride, in, packed.size()) == 0;
}

bool undo_filter(std::string_view filter, std::size_t count, std::size_t stride, char* data) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

}  // namespace

Source Buffers::fetch(std::string_view uri) {
  if (uri.starts_with("data:")) return Source(decode_base64(uri.substr(uri.find(',') + 1)));
  References& references = reading_.references;
  return references.open(references.find(reading_.path.parent_path(), percent_decoded(uri), ReferenceKind::geometry));
}

Range Buffers::keep(Source source) {
  const Source& kept = kept_.emplace_back(std::move(source));
  loaded_size_ += kept.size();
  return {&kept, 0, kept.size()};
}

const Json& Buffers::get_canonical_buffer(const Json& view) {
  const Json& buffer = root_["buffers"].at(view.required("buffer"));
  const std::string_view uri = buffer["uri"].text();
  if (uri.empty() || uri.starts_with("data:")) return buffer;
  return *buffers_by_uri_.try_emplace(std::filesystem::path(uri).lexically_normal(), &buffer).first->second;
}

Range Buffers::slice(const Json& view) {
  const Json& buffer = get_canonical_buffer(view);
  if (!known_.contains(&buffer)) {
    const bool is_chunk = !buffer["uri"] && buffer.index() == 0 && chunk_.source;
    const std::string_view uri = is_chunk ? "" : buffer.required("uri").text();
    try {
      // A scene may have more small buffers than a process may have open files.
      constexpr std::size_t most_open = 64;
      const auto open = [&] { return kept_.size() < most_open ? fetch(uri) : Source(fetch(uri).text()); };
      known_[&buffer] = is_chunk ? chunk_ : keep(open());
    } catch (const ParseError& parse_error) {
      throw_load_error(parse_error.kind, "{} {}: {}", buffer.path(), quote(uri), parse_error.cause);
    }
  }
  const Range whole = known_[&buffer];
  const std::uint64_t offset = view["byteOffset"].count();
  const std::uint64_t size = view.required("byteLength").count();
  if (offset + size > whole.size) {
    view.fault(std::format("runs to byte {} of a buffer that ends at {}", offset + size, whole.size));
  }
  return {whole.source, whole.offset + offset, size};
}

Range Buffers::decode_meshopt(const Json& packing) {
  const std::uint64_t count = packing.required("count").count();
  const std::uint64_t stride = packing.required("byteStride").count();
  if (stride == 0 || stride > 256) packing["byteStride"].fault("is not from 1 to 256");
  reading_.spend_bytes(count * stride);
  Array<char> bytes(count * stride);
  if (!decode_stream(packing["mode"].text(), slice(packing).bytes(), count, stride, bytes.data()) ||
      !undo_filter(packing["filter"].text(), count, stride, bytes.data())) {
    packing.fault("is damaged, or of a later version of meshopt compression");
  }
  return keep(Source(std::move(bytes)));
}

Range Buffers::view(const Json& index) {
  const Json& view = root_["bufferViews"].at(index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Json& packing = view["extensions"][name];
    if (!packing) continue;
    if (!known_.contains(&view)) known_[&view] = decode_meshopt(packing);
    return known_[&view];
  }
  return slice(view);
}

}  // namespace diorama::formats::gltf
