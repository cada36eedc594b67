#pragma once

#include <cstddef>
#include <filesystem>

/// Each writes its file a little at a time: a child's peak memory starts from that of its parent.
namespace diorama::bench {

// A (2,3) torus knot of a million triangles, with positions only.
void write_obj(const std::filesystem::path& path);
void write_binary_stl(const std::filesystem::path& path);
void write_text_stl(const std::filesystem::path& path);
void write_binary_ply(const std::filesystem::path& path);
void write_text_ply(const std::filesystem::path& path);
void write_glb(const std::filesystem::path& path);
void write_3mf(const std::filesystem::path& path);

// Coloured points on hilly ground.
inline constexpr std::size_t point_count = 10'000'000;
void write_scanned_ply(const std::filesystem::path& path);
void write_scanned_las(const std::filesystem::path& path);
/// The same ground, in no order.
void write_shuffled_ply(const std::filesystem::path& path);

}  // namespace diorama::bench
