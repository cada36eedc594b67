#pragma once

#include "formats/assembly/draft.hpp"
#include "formats/ply/header.hpp"

namespace diorama::formats::ply {

/// Turns the rows of one element into geometry. `Values` gives the numbers of a file in turn: `next(type)` reads one,
/// and `throw_parse_error(cause)` throws with the place.
class RowDecoder {
 public:
  RowDecoder(const Element& element, const Header& header)
      : element_(element),
        vertex_count_(header.vertex_count),
        texture_count_(element.find(Role::texture_index) ? header.texture_files.size() : 0),
        has_normals_(element.find(Role::nx)),
        has_uvs_(element.find(Role::u) && element.find(Role::v)),
        has_ends_(element.find(Role::start) && element.find(Role::end)),
        red_(element.find(Role::red)) {}

  template <class Values>
  void decode(Values& values, Batch& batch) {
    const std::size_t first_corner = batch.faces.corners.size();
    for (const Property& property : element_.properties) {
      if (property.length_type) {
        decode_list(values, property, batch);
      } else {
        row_[static_cast<std::size_t>(property.role)] = values.next(property.type);
      }
    }
    if (element_.kind == Element::Kind::vertex) {
      add_vertex(batch);
    } else if (element_.kind == Element::Kind::face) {
      add_face(batch, first_corner);
    } else if (element_.kind == Element::Kind::edge && has_ends_) {
      batch.lines.insert(batch.lines.end(), {to_index(values, at(Role::start)), to_index(values, at(Role::end))});
    }
  }

 private:
  double at(Role role) const { return row_[static_cast<std::size_t>(role)]; }
  Vec3 channels() const { return {at(Role::red), at(Role::green), at(Role::blue)}; }

  template <class Values>
  std::uint32_t to_index(const Values& values, double index) const {
    if (is_index(index, vertex_count_)) return static_cast<std::uint32_t>(index);
    values.throw_parse_error(std::format("index {:.15g} is not one of the {} vertices", index, vertex_count_));
  }

  template <class Values>
  void decode_list(Values& values, const Property& property, Batch& batch) {
    const double claimed = values.next(*property.length_type);
    if (!(claimed >= 0 && claimed < 0x1p32))
      values.throw_parse_error(std::format("{:.15g} is not the length of a list", claimed));
    const auto length = static_cast<std::size_t>(claimed);
    if (property.role == Role::corners && element_.kind == Element::Kind::face) {
      for (std::size_t i = 0; i < length; ++i)
        batch.faces.corners.push_back(to_index(values, values.next(property.type)));
    } else if (property.role == Role::corners && element_.kind == Element::Kind::strips) {
      decode_strips(values, property.type, length, batch.faces.corners);
    } else if (property.role == Role::corner_uvs) {
      face_uvs_.clear();
      for (std::size_t i = 0; i < length; ++i) face_uvs_.push_back(static_cast<float>(values.next(property.type)));
    } else {
      for (std::size_t i = 0; i < length; ++i) values.next(property.type);
    }
  }

  /// An index of -1 starts a new strip.
  template <class Values>
  void decode_strips(Values& values, Type type, std::size_t length, Array<std::uint32_t>& corners) const {
    std::array<std::uint32_t, 2> last{};
    for (std::size_t i = 0, run = 0; i < length; ++i) {
      const double value = values.next(type);
      if (value == -1) {
        run = 0;
        continue;
      }
      const std::uint32_t index = to_index(values, value);
      if (run >= 2) corners.insert(corners.end(), {last[0], last[1], index});
      last[run++ % 2] = index;
    }
  }

  void add_vertex(Batch& batch) const {
    batch.positions.emplace_back(at(Role::x), at(Role::y), at(Role::z));
    if (has_normals_) batch.normals.emplace_back(at(Role::nx), at(Role::ny), at(Role::nz));
    if (has_uvs_) batch.uvs.emplace_back(at(Role::u), at(Role::v));
    if (!red_) return;
    if (red_->type == Type::uint8) {
      const auto byte = [&](Role role) {
        return static_cast<std::uint8_t>(at(role) > 0 ? std::min(at(role), 255.0) : 0);
      };
      batch.colors.emplace_back(byte(Role::red), byte(Role::green), byte(Role::blue));
    } else {
      batch.levels.push_back(channels());
    }
  }

  void add_face(Batch& batch, std::size_t first) const {
    const std::size_t size = batch.faces.corners.size() - first;
    if (!batch.close_face(size)) return;
    if (red_) batch.corner_colors.resize(first + size, to_color(channels(), red_->type >= Type::float32 ? 1 : 255));
    if (texture_count_ > 1) assign_texture(batch, first);
    if (face_uvs_.size() != 2 * size) return;
    batch.corner_uvs.resize(first, Vec2{0});
    for (std::size_t i = 0; i < size; ++i) batch.corner_uvs.emplace_back(face_uvs_[2 * i], face_uvs_[2 * i + 1]);
  }

  /// A face's part is the index of its texture, or `texture_count_` if it has none, which MeshLab writes as -1.
  void assign_texture(Batch& batch, std::size_t first_corner) const {
    const double texture_index = at(Role::texture_index);
    const auto part_index = is_index(texture_index, texture_count_) ? static_cast<std::uint32_t>(texture_index)
                                                                    : static_cast<std::uint32_t>(texture_count_);
    if (batch.part_runs.empty() || batch.part_runs.back().part_index != part_index)
      batch.part_runs.push_back({first_corner, part_index});
  }

  const Element& element_;
  std::uint64_t vertex_count_;
  std::size_t texture_count_;  ///< 0 if the rows have no texture index.
  bool has_normals_, has_uvs_, has_ends_;
  const Property* red_;
  std::array<double, static_cast<std::size_t>(Role::none) + 1> row_{};
  std::vector<float> face_uvs_;
};

}  // namespace diorama::formats::ply
