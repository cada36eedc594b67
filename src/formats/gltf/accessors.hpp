#pragma once

#include <set>

#include "formats/gltf/memory_budget.hpp"

namespace diorama::formats::gltf {

/// Reads accessors as floats or as indices, however they are stored.
class Accessors {
 public:
  /// Decodes all that is compressed with Draco.
  Accessors(Reading& reading, const Json& root, Buffers& buffers, MemoryBudget& budget);

  /// A value for each element of the accessor with this number. Components that it lacks are 1.
  template <class T>
  Array<T> read(const Json& index) {
    constexpr std::size_t width = sizeof(T) / sizeof(float);
    const Layout layout = layout_of(index);
    Array<T> values(claim(layout, width));
    fill(layout, reinterpret_cast<float*>(values.data()), width);
    return values;
  }

  /// All components in turn.
  std::vector<float> read_flat(const Json& index);
  Array<std::uint32_t> read_indices(const Json& index);

  /// The offsets of a morph target, which must have `vertex_count` elements. Empty if `index` is absent or the accessor
  /// has no data.
  Array<Vec3> read_morph_offsets(const Json& index, std::size_t vertex_count);

  /// Equal for accessors that describe the same bytes in the same way, and 0 if `index` is absent. Opens no buffer.
  std::uint32_t get_content_id(const Json& index);

 private:
  enum Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

  struct Layout {
    const Json* accessor;
    Range range;  ///< Without a source, all values are zero.
    Component component;
    std::size_t count, width, stride;
    float scale;  ///< Normalises integers.
  };

  static Component component_of(const Json& holder);
  static std::size_t size_of(Component component);
  Layout layout_of(const Json& index);
  void locate(Layout& layout, const Json& holder, bool strided);
  std::size_t claim(const Layout& layout, std::size_t width);
  std::string describe_content(const Json& accessor);
  void decode_draco();

  template <class Number>
  void fill(const Layout& layout, Number* out, std::size_t width);
  template <class Number>
  static void convert(const Layout& layout, Number* out, std::size_t width);

  struct Decoded {
    Range range;
    Component component;
  };

  Reading& reading_;
  const Json& root_;
  Buffers& buffers_;
  MemoryBudget& budget_;
  std::map<const Json*, Decoded> decoded_;
  std::map<std::string, std::uint32_t> ids_by_content_;
  std::vector<std::uint32_t> content_ids_;  ///< For each accessor; 0 until it is computed.
  std::set<const Json*> expanded_sparse_targets_;
};

}  // namespace diorama::formats::gltf
