#include "inputs.hpp"

#include <minizip/zip.h>

#include <array>
#include <diorama/base/math.hpp>
#include <format>
#include <fstream>
#include <functional>
#include <random>

namespace diorama::bench {
namespace {

using Path = std::filesystem::path;
using Triangle = std::array<std::uint32_t, 3>;

constexpr std::uint32_t rings = 2500;
constexpr std::uint32_t sides = 200;
constexpr std::uint32_t vertex_count = rings * sides;
constexpr std::uint32_t triangle_count = 2 * vertex_count;

Vec3 knot_vertex(std::uint32_t index) {
  const auto spine = [](float t) {
    const float radius = 1 + std::cos(3 * t) / 2;
    return Vec3(radius * std::cos(2 * t), radius * std::sin(2 * t), std::sin(3 * t) / 2);
  };
  const std::uint32_t ring = index / sides;
  const float along = 2 * pi * static_cast<float>(ring) / rings;
  const float round = 2 * pi * static_cast<float>(index % sides) / sides;
  const Vec3 tangent = glm::normalize(spine(along + 0.01F) - spine(along));
  const Vec3 side = glm::normalize(glm::cross(tangent, axis::z));
  return spine(along) + 0.3F * (side * std::cos(round) + glm::cross(tangent, side) * std::sin(round));
}

void each_vertex(const std::function<void(Vec3)>& visit) {
  for (std::uint32_t i = 0; i < vertex_count; ++i) visit(knot_vertex(i));
}

void each_triangle(const std::function<void(Triangle)>& visit) {
  for (std::uint32_t i = 0; i < vertex_count; ++i) {
    const std::uint32_t beside = i / sides * sides + (i + 1) % sides;
    visit({i, beside, (beside + sides) % vertex_count});
    visit({i, (beside + sides) % vertex_count, (i + sides) % vertex_count});
  }
}

void each_point(bool shuffled, const std::function<void(Vec3, std::array<std::uint8_t, 3>)>& visit) {
  constexpr std::size_t row = 3163;
  std::mt19937 random(1);
  std::uniform_real_distribution<float> anywhere(0, row);
  for (std::size_t i = 0; i < point_count; ++i) {
    const std::size_t line = i / row;
    const Vec2 at = (shuffled ? Vec2{anywhere(random), anywhere(random)} : Vec2(i % row, line)) / 10.0F;
    const float height = std::sin(at.x / 30) * std::cos(at.y / 40);
    visit({at, 20 * height}, {static_cast<std::uint8_t>(128 + 100 * height), 160, 90});
  }
}

class File {
 public:
  explicit File(const Path& path) {
    stream_.exceptions(std::ios::failbit | std::ios::badbit);
    stream_.open(path, std::ios::binary);
  }

  template <class... Args>
  void print(std::format_string<Args...> format, Args&&... args) {
    stream_ << std::format(format, std::forward<Args>(args)...);
  }

  template <class... Values>
  void put(const Values&... values) {
    (stream_.write(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  }

 private:
  std::ofstream stream_;
};

std::string text(Vec3 p) { return std::format("{:.6f} {:.6f} {:.6f}", p.x, p.y, p.z); }

void print_ply_header(File& file, std::string_view format, std::size_t vertices, std::string_view rest) {
  file.print(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n{}end_header\n",
      format, vertices, rest);
}

const std::string ply_faces = std::format("element face {}\nproperty list uchar int vertex_indices\n", triangle_count);

void write_point_ply(const Path& path, bool shuffled) {
  File file(path);
  print_ply_header(file, "binary_little_endian", point_count,
                   "property uchar red\nproperty uchar green\nproperty uchar blue\n");
  each_point(shuffled, [&](Vec3 point, auto color) { file.put(point, color); });
}

}  // namespace

void write_obj(const Path& path) {
  File file(path);
  each_vertex([&](Vec3 p) { file.print("v {}\n", text(p)); });
  each_triangle([&](Triangle t) { file.print("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1); });
}

void write_binary_stl(const Path& path) {
  File file(path);
  file.put(std::array<char, 80>{}, triangle_count);
  each_triangle([&](Triangle t) {
    file.put(axis::z, knot_vertex(t[0]), knot_vertex(t[1]), knot_vertex(t[2]), std::uint16_t{0});
  });
}

void write_text_stl(const Path& path) {
  File file(path);
  file.print("solid knot\n");
  each_triangle([&](Triangle t) {
    file.print("facet normal {}\n outer loop\n", text(axis::z));
    for (const std::uint32_t corner : t) file.print("  vertex {}\n", text(knot_vertex(corner)));
    file.print(" endloop\nendfacet\n");
  });
  file.print("endsolid knot\n");
}

void write_binary_ply(const Path& path) {
  File file(path);
  print_ply_header(file, "binary_little_endian", vertex_count, ply_faces);
  each_vertex([&](Vec3 p) { file.put(p); });
  each_triangle([&](Triangle t) { file.put(std::uint8_t{3}, t); });
}

void write_text_ply(const Path& path) {
  File file(path);
  print_ply_header(file, "ascii", vertex_count, ply_faces);
  each_vertex([&](Vec3 p) { file.print("{}\n", text(p)); });
  each_triangle([&](Triangle t) { file.print("3 {} {} {}\n", t[0], t[1], t[2]); });
}

void write_glb(const Path& path) {
  constexpr std::uint32_t vertex_bytes = 12 * vertex_count;
  constexpr std::uint32_t all_bytes = vertex_bytes + 12 * triangle_count;
  constexpr std::uint32_t json_size = 1024;
  const std::string json = std::format(
      R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],
      "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],"buffers":[{{"byteLength":{0}}}],
      "bufferViews":[{{"buffer":0,"byteLength":{1}}},{{"buffer":0,"byteOffset":{1},"byteLength":{2}}}],
      "accessors":[{{"bufferView":0,"componentType":5126,"count":{3},"type":"VEC3","min":[-2,-2,-1],"max":[2,2,1]}},
      {{"bufferView":1,"componentType":5125,"count":{4},"type":"SCALAR"}}]}})",
      all_bytes, vertex_bytes, all_bytes - vertex_bytes, vertex_count, 3 * triangle_count);
  File file(path);
  file.print("glTF");
  file.put(2, 28 + json_size + all_bytes, json_size);
  file.print("JSON{:{}}", json, json_size);
  file.put(all_bytes, "BIN");
  each_vertex([&](Vec3 p) { file.put(p); });
  each_triangle([&](Triangle t) { file.put(t); });
}

void write_3mf(const Path& path) {
  zipFile archive = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  const auto start = [&](const char* name) {
    zipOpenNewFileInZip(archive, name, nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 6);
  };
  const auto add = [&](std::string_view xml) { zipWriteInFileInZip(archive, xml.data(), xml.size()); };
  start("_rels/.rels");
  add(R"(<Relationships><Relationship Id="r" Target="/3D/3dmodel.model" )"
      R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)");
  start("3D/3dmodel.model");
  add(R"(<model unit="millimeter"><resources><object id="1" type="model"><mesh><vertices>)");
  each_vertex([&](Vec3 p) { add(std::format("<vertex x=\"{:.6f}\" y=\"{:.6f}\" z=\"{:.6f}\"/>\n", p.x, p.y, p.z)); });
  add("</vertices><triangles>");
  each_triangle([&](Triangle t) { add(std::format("<triangle v1=\"{}\" v2=\"{}\" v3=\"{}\"/>\n", t[0], t[1], t[2])); });
  add(R"(</triangles></mesh></object></resources><build><item objectid="1"/></build></model>)");
  zipClose(archive, nullptr);
}

void write_scanned_ply(const Path& path) { write_point_ply(path, false); }
void write_shuffled_ply(const Path& path) { write_point_ply(path, true); }

void write_scanned_las(const Path& path) {
  constexpr std::uint16_t header_size = 227;
  File file(path);
  file.print("LASF");
  file.put(std::array<char, 20>{}, std::uint8_t{1}, std::uint8_t{2}, std::array<char, 68>{}, header_size,
           std::uint32_t{header_size}, 0);
  file.put(std::uint8_t{2}, std::uint16_t{26}, std::uint32_t{point_count}, std::array<char, 20>{});
  file.put(glm::dvec3(0.001), glm::dvec3(500'000, 6'000'000, 100), std::array<double, 6>{});
  each_point(false, [&](Vec3 point, auto color) {
    file.put(glm::ivec3(point * 1000.0F), std::array<char, 8>{},
             std::array{color[0], color[0], color[1], color[1], color[2], color[2]});
  });
}

}  // namespace diorama::bench
