#include <draco/compression/decode.h>
#include <stb/stb_image.h>

#include <array>
#include <diorama/base/texture.hpp>
#include <memory>

#include "formats/helper/program/jobs.hpp"
#include "formats/helper/protocol.hpp"

namespace diorama::formats::helper {
namespace {

template <class Number>
void put_attribute(std::string& reply, const draco::PointAttribute& attribute, std::size_t points) {
  const std::size_t width = attribute.num_components();
  std::vector<Number> values(points * width);
  for (draco::PointIndex i(0); i < points; ++i)
    attribute.ConvertValue(attribute.mapped_index(i), &values[i.value() * width]);
  put_frame(reply, raw_bytes(values));
}

std::unique_ptr<draco::PointCloud> decode_geometry(std::string_view packed) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!decoded.ok()) throw std::runtime_error("its Draco data are damaged: " + decoded.status().error_msg_string());
  return std::move(decoded).value();
}

void put_indices(std::string& reply, const draco::PointCloud& points) {
  std::vector<std::uint32_t> indices;
  if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&points)) {
    for (draco::FaceIndex i(0); i < mesh->num_faces(); ++i) {
      for (const draco::PointIndex& corner : mesh->face(i)) indices.push_back(corner.value());
    }
  }
  put_frame(reply, raw_bytes(indices));
}

/// Writes `component_count` components of the first attribute of `type`, or an empty frame if there is none.
template <class Number>
void put_named_attribute(std::string& reply, draco::PointCloud& points, draco::GeometryAttribute::Type type,
                         std::int8_t component_count) {
  std::vector<Number> values;
  if (const int id = points.GetNamedAttributeId(type); id >= 0) {
    draco::PointAttribute& attribute = *points.attribute(id);
    if (type == draco::GeometryAttribute::COLOR)
      attribute.set_normalized(draco::DataTypeLength(attribute.data_type()) <= 2);
    values.resize(std::size_t{points.num_points()} * component_count);
    for (draco::PointIndex i(0); i < points.num_points(); ++i)
      attribute.ConvertValue(attribute.mapped_index(i), component_count,
                             &values[std::size_t{i.value()} * component_count]);
  }
  put_frame(reply, raw_bytes(values));
}

void put_mesh(std::string& reply, std::string_view packed, std::string_view ids) {
  const auto geometry = decode_geometry(packed);
  draco::PointCloud& points = *geometry;
  put_indices(reply, points);
  for (std::uint32_t id = 0; ids.size() >= sizeof(id); ids.remove_prefix(sizeof(id))) {
    std::memcpy(&id, ids.data(), sizeof(id));
    const int place = points.GetAttributeIdByUniqueId(id);
    if (place < 0) throw std::runtime_error("its Draco data have no attribute " + std::to_string(id));
    draco::PointAttribute& attribute = *points.attribute(place);
    attribute.set_normalized(false);  // The accessor says whether to.
    (attribute.num_components() == 1 ? put_attribute<std::uint32_t> : put_attribute<float>)(reply, attribute,
                                                                                            points.num_points());
  }
}

}  // namespace

std::string decode_draco(std::string_view request) {
  std::string reply;
  while (!request.empty()) {
    const std::string_view packed = take_frame(request);
    put_mesh(reply, packed, take_frame(request));
  }
  return reply;
}

std::string decode_drc(std::string_view request) {
  using enum draco::GeometryAttribute::Type;
  const auto geometry = decode_geometry(request);
  if (!geometry->GetNamedAttribute(POSITION)) throw std::runtime_error("its Draco data have no position attribute");
  std::string reply;
  put_indices(reply, *geometry);
  put_named_attribute<double>(reply, *geometry, POSITION, 3);
  put_named_attribute<float>(reply, *geometry, NORMAL, 3);
  put_named_attribute<float>(reply, *geometry, TEX_COORD, 2);
  put_named_attribute<float>(reply, *geometry, COLOR, 3);
  return reply;
}

std::string decode_image(std::string_view request) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(request.data());
  const auto length = static_cast<int>(std::min<std::size_t>(request.size(), std::numeric_limits<int>::max()));
  int width = 0;
  int height = 0;
  if (!stbi_info_from_memory(bytes, length, &width, &height, nullptr)) {
    throw std::runtime_error("it is not a PNG, JPEG, WebP, TGA, BMP, GIF or PSD image");
  }
  // An image that is too large gets no pixels: its size is enough to reject it.
  std::string_view pixels;
  std::unique_ptr<stbi_uc, void (*)(void*)> decoded(nullptr, stbi_image_free);
  if (std::max(width, height) <= Texture::max_side) {
    decoded.reset(stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4));
    if (!decoded) throw std::runtime_error(std::string("the image is damaged: ") + stbi_failure_reason());
    pixels = {reinterpret_cast<const char*>(decoded.get()), std::size_t{4} * width * height};
  }
  std::string reply;
  put_frame(reply, raw_bytes(std::array{width, height}));
  put_frame(reply, pixels);
  return reply;
}

}  // namespace diorama::formats::helper
