#pragma once

#include <diorama/base/text_block.hpp>
#include <diorama/geometry/mesh.hpp>
#include <diorama/scene/character.hpp>

// Makes characters of a text, and spreads them over a body. Each `attach_` function sets their positions and normals,
// attaches them fully, and leaves their cells as they are, as a place to come from or to return to.

namespace diorama {

/// The letters that show, in reading order, on the screen with the text's top left at `corner`.
std::vector<Character> characters_of(const Text& text, Point corner = {});

/// As their cells lie, centred on a plane at `z` that faces +z. A column is one unit wide and a row `row_scale` high.
void attach_to_plane(std::span<Character> characters, float row_scale = 2, float z = 0);

/// Evenly round the y axis, reading rightwards from the front, and facing outwards.
void attach_to_ring(std::span<Character> characters, float radius);

// A mesh that has no triangles, vertices or edges leaves the characters as they are.

/// Evenly by area.
void attach_to_surface(std::span<Character> characters, const Mesh& mesh);

/// One at each corner, starting again when corners run out.
void attach_to_vertices(std::span<Character> characters, const Mesh& mesh);

/// Evenly along the edges between faces.
void attach_to_edges(std::span<Character> characters, const Mesh& mesh);

}  // namespace diorama
