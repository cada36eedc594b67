#pragma once

#include <cstdint>

/// What one model may hold. docs/formats.md states the same figures.
namespace diorama::formats::limits {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::uint64_t shrink = 2'000;  // A fuzzer would spend its time on tiny files that are rightly vast.
#else
inline constexpr std::uint64_t shrink = 1;
#endif

inline constexpr std::uint64_t vertices = 1'000'000'000;
inline constexpr std::uint64_t corners = 1'000'000'000;
inline constexpr std::uint64_t face_corners = 1'000'000;
/// Triangles, lines and points, with every instance counted.
inline constexpr std::uint64_t placed_primitives = 1'000'000'000 / shrink;
inline constexpr std::uint64_t nodes = 1'000'000 / shrink;
/// Of an OBJ or STL file. Further parts are merged.
inline constexpr std::uint64_t named_parts = 50'000 / shrink;
inline constexpr std::uint64_t instances = 10'000'000 / shrink;
inline constexpr std::uint64_t nesting = 1'000;
inline constexpr std::uint64_t json_values = 30'000'000;
/// Of all textures together. Each side is also at most Texture::max_side.
inline constexpr std::uint64_t texels = 1'000'000'000 / shrink;
/// What is held in memory at once: a pipe's contents, or all that is unzipped or decoded.
inline constexpr std::uint64_t unpacked_bytes = 4'000'000'000 / shrink;
/// gzip and zip containers inside one another.
inline constexpr std::uint64_t container_depth = 4;
/// The XML trees and beams of a 3MF package may take this much memory, plus this many times their compressed size.
inline constexpr std::uint64_t parsed_3mf_base_bytes = 32'000'000, parsed_3mf_ratio = 700;

}  // namespace diorama::formats::limits
