#include "formats/gltf/accessors.hpp"

#include "base/parallel.hpp"
#include "formats/helper/helper.hpp"
#include "formats/helper/protocol.hpp"
#include "formats/input/bytes.hpp"

namespace diorama::formats::gltf {
namespace {

std::size_t width_of(const Json& type) {
  for (const auto& [name, width] : {std::pair{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}) {
    if (type.text() == name) return width;
  }
  type.fault("is not a scalar, a vector or a 4x4 matrix");
}

/// Converts one component of each element.
template <class Stored, class Number>
void convert_column(const char* in, std::size_t stride, std::size_t count, float scale, Number* out,
                    std::size_t width) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto stored = value_at<Stored>(in + i * stride);
    if constexpr (std::is_floating_point_v<Number>) {
      out[i * width] = scale == 1 ? stored : std::max(stored * scale, -1.0F);
    } else if constexpr (std::is_unsigned_v<Stored>) {
      out[i * width] = stored;
    }
  }
}

}  // namespace

Accessors::Accessors(Reading& reading, const Json& root, Buffers& buffers, MemoryBudget& budget)
    : reading_(reading),
      root_(root),
      buffers_(buffers),
      budget_(budget),
      content_ids_(root["accessors"].items().size()) {
  decode_draco();
}

Accessors::Component Accessors::component_of(const Json& holder) {
  const std::uint64_t code = holder.required("componentType").count();
  if (code < int8 || code > float32 || code == 5124) holder["componentType"].fault("is not one of glTF's");
  return static_cast<Component>(code);
}

std::size_t Accessors::size_of(Component component) { return component >= uint32 ? 4 : component >= int16 ? 2 : 1; }

std::size_t Accessors::claim(const Layout& layout, std::size_t width) {
  budget_.reserve_bytes(layout.count * width * sizeof(float), *layout.accessor);
  return layout.count;
}

std::string Accessors::describe_content(const Json& accessor) {
  const std::string format = std::format("{} {} {}", accessor["componentType"].count(), accessor["type"].text(),
                                         accessor["normalized"].flag());
  if (accessor["sparse"]) return std::format("sparse {}", accessor.index());
  if (const auto decoded = decoded_.find(&accessor); decoded != decoded_.end())
    return std::format("draco {} {}", static_cast<const void*>(decoded->second.range.source), format);
  if (!accessor["bufferView"]) return std::format("zeros {} {}", accessor["count"].count(), format);
  const Json& view = root_["bufferViews"].at(accessor["bufferView"]);
  // A compressed view is identified by its index, since its own buffer is only a fallback.
  const std::string storage = view["extensions"]
                                  ? std::format("view {}", view.index())
                                  : std::format("buffer {}", buffers_.get_canonical_buffer(view).index());
  return std::format("{} {} {} {} {}", storage, view["byteOffset"].count() + accessor["byteOffset"].count(),
                     view["byteStride"].count(), accessor["count"].count(), format);
}

std::uint32_t Accessors::get_content_id(const Json& index) {
  if (!index) return 0;
  const Json& accessor = root_["accessors"].at(index);
  std::uint32_t& id = content_ids_[accessor.index()];
  if (id == 0) id = ids_by_content_.try_emplace(describe_content(accessor), ids_by_content_.size() + 1).first->second;
  return id;
}

void Accessors::locate(Layout& layout, const Json& holder, bool strided) {
  const Json& index = holder.required("bufferView");
  const Range view = buffers_.view(index);
  const std::uint64_t element = layout.width * size_of(layout.component);
  const std::uint64_t stride = strided ? root_["bufferViews"].at(index)["byteStride"].count() : 0;
  if (stride > 4096) holder.fault("has a stride of over 4096 bytes");
  layout.stride = std::max(stride, element);
  const std::uint64_t offset = holder["byteOffset"].count();
  const std::uint64_t size = layout.count == 0 ? 0 : (layout.count - 1) * layout.stride + element;
  if (offset + size > view.size)
    holder.fault(std::format("runs to byte {} of a view that ends at {}", offset + size, view.size));
  layout.range = {view.source, view.offset + offset, size};
}

Accessors::Layout Accessors::layout_of(const Json& index) {
  constexpr std::array full{127.0F, 255.0F, 32767.0F, 65535.0F};
  const Json& accessor = root_["accessors"].at(index);
  Layout layout{
      &accessor, {}, component_of(accessor), accessor.required("count").count(), width_of(accessor.required("type")),
      0,         1};
  if (accessor["normalized"].flag() && layout.component <= uint16) layout.scale = 1 / full[layout.component - int8];
  if (const auto decoded = decoded_.find(&accessor); decoded != decoded_.end()) {
    layout.range = decoded->second.range;
    layout.component = decoded->second.component;
    layout.stride = layout.width * size_of(layout.component);
    layout.count = layout.range.size / layout.stride;
  } else if (accessor["bufferView"]) {
    locate(layout, accessor, true);
  }
  return layout;
}

template <class Number>
void Accessors::convert(const Layout& layout, Number* out, std::size_t width) {
  constexpr bool to_floats = std::is_floating_point_v<Number>;
  if (!to_floats && layout.component != uint8 && layout.component != uint16 && layout.component != uint32) {
    layout.accessor->fault("holds indices that are not unsigned integers");
  }
  if (!layout.range.source) {
    std::fill_n(out, layout.count * width, 0);
    return;
  }
  constexpr std::array columns{convert_column<std::int8_t, Number>,  convert_column<std::uint8_t, Number>,
                               convert_column<std::int16_t, Number>, convert_column<std::uint16_t, Number>,
                               convert_column<std::int32_t, Number>, convert_column<std::uint32_t, Number>,
                               convert_column<float, Number>};
  const bool as_stored = layout.component == (to_floats ? float32 : uint32) && layout.scale == 1 &&
                         layout.width == width && layout.stride == 4 * width;
  parallel_ranges(
      layout.count, (as_stored ? 1 << 21 : 1 << 16) / layout.stride, [&](std::size_t begin, std::size_t end) {
        const std::uint64_t offset = layout.range.offset + begin * layout.stride;
        const std::size_t size = std::min((end - begin) * layout.stride, layout.range.size - begin * layout.stride);
        Number* const first = out + begin * width;
        if (as_stored) return layout.range.source->read(offset, {reinterpret_cast<char*>(first), size});
        Array<char> bytes(size);
        layout.range.source->read(offset, bytes);
        if (layout.width < width) std::fill(first, out + end * width, 1);
        for (std::size_t i = 0; i < std::min(width, layout.width); ++i) {
          columns[layout.component - int8](&bytes[i * size_of(layout.component)], layout.stride, end - begin,
                                           layout.scale, first + i, width);
        }
      });
}

template <class Number>
void Accessors::fill(const Layout& layout, Number* out, std::size_t width) {
  convert(layout, out, width);
  const Json& sparse = (*layout.accessor)["sparse"];
  if (!sparse) return;

  Layout changes = layout;
  changes.count = sparse.required("count").count();
  Layout places{&sparse, {}, component_of(sparse.required("indices")), changes.count, 1, 0, 1};
  locate(changes, sparse.required("values"), false);
  locate(places, sparse["indices"], false);
  Array<Number> values(claim(changes, width) * width);
  Array<std::uint32_t> indices(changes.count);
  convert(changes, values.data(), width);
  convert(places, indices.data(), 1);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= layout.count)
      sparse.fault(std::format("changes element {} of only {}", indices[i], layout.count));
    std::copy_n(&values[i * width], width, out + indices[i] * width);
  }
}

template void Accessors::fill(const Layout&, float*, std::size_t);

std::vector<float> Accessors::read_flat(const Json& index) {
  const Layout layout = layout_of(index);
  std::vector<float> values(claim(layout, layout.width) * layout.width);
  fill(layout, values.data(), layout.width);
  return values;
}

Array<std::uint32_t> Accessors::read_indices(const Json& index) {
  const Layout layout = layout_of(index);
  Array<std::uint32_t> indices(claim(layout, 1));
  fill(layout, indices.data(), 1);
  return indices;
}

Array<Vec3> Accessors::read_morph_offsets(const Json& index, std::size_t vertex_count) {
  if (!index) return {};
  const Layout layout = layout_of(index);
  if (layout.count != vertex_count)
    layout.accessor->fault(std::format("has {} morph offsets for {} vertices", layout.count, vertex_count));
  if (layout.range.source) return read<Vec3>(index);
  if (!(*layout.accessor)["sparse"]) return {};
  if (!expanded_sparse_targets_.insert(layout.accessor).second) return read<Vec3>(index);
  // Avatars have hundreds of distinct sparse targets, so the first expansion of each is exempt from the budget.
  reading_.spend_bytes(vertex_count * sizeof(Vec3));
  Array<Vec3> offsets(vertex_count);
  fill(layout, reinterpret_cast<float*>(offsets.data()), 3);
  return offsets;
}

void Accessors::decode_draco() {
  std::string request;
  std::size_t frame_count = 0;
  // Primitives that share compressed data share the frames of the reply.
  std::map<std::pair<Range, std::vector<std::uint32_t>>, std::size_t> first_frames;
  std::vector<std::pair<const Json*, std::size_t>> accessor_frames;
  for (const Json& mesh : root_["meshes"].items()) {
    for (const Json& primitive : mesh["primitives"].items()) {
      const Json& packing = primitive["extensions"]["KHR_draco_mesh_compression"];
      if (!packing) continue;
      std::vector<std::uint32_t> ids;
      for (const Json& attribute : packing["attributes"].items())
        ids.push_back(static_cast<std::uint32_t>(attribute.count()));
      const Range packed = buffers_.view(packing.required("bufferView"));
      const auto [entry, is_new] = first_frames.try_emplace({packed, ids}, frame_count);
      if (is_new) {
        reading_.spend_bytes(packed.size);
        helper::put_frame(request, packed.bytes());
        helper::put_frame(request, helper::raw_bytes(ids));
        frame_count += 1 + ids.size();
      }
      if (primitive["indices"])
        accessor_frames.emplace_back(&root_["accessors"].at(primitive["indices"]), entry->second);
      for (const Json& attribute : packing["attributes"].items()) {
        accessor_frames.emplace_back(&root_["accessors"].at(primitive["attributes"].required(attribute.key())),
                                     entry->second + 1 + attribute.index());
      }
    }
  }
  if (request.empty()) return;

  const std::string reply = run_helper(reading_, {"draco"}, request);
  std::string_view frames = reply;
  std::vector<Range> ranges(frame_count);
  for (Range& range : ranges) range = buffers_.keep(Source(helper::take_frame(frames)));
  for (const auto& [accessor, frame] : accessor_frames)
    decoded_[accessor] = {ranges[frame], (*accessor)["type"].text() == "SCALAR" ? uint32 : float32};
}

}  // namespace diorama::formats::gltf
