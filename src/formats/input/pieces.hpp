#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "formats/input/source.hpp"

namespace diorama::formats {

/// A stretch of a file that is small enough to stay in a core's cache.
struct Piece {
  std::string_view bytes;  ///< A NUL follows them.
  std::uint64_t offset;
  std::size_t remaining;  ///< How many pieces are left, with this one.
};

/// The offsets at which pieces start, and then the end of the last.
using Cuts = std::vector<std::uint64_t>;

/// Pieces of whole lines, from `begin` to the end. A line that ends in a backslash stays with the next.
Cuts cut_lines(const Source& source, std::uint64_t begin);

/// Pieces of whole records. Rejects if the file is too short for `count` of these `things`.
Cuts cut_records(const Source& source, std::uint64_t begin, std::uint64_t count, std::size_t record_size,
                 std::string_view things);

namespace detail {
using PieceJob = std::function<void(const Piece&, std::size_t worker)>;
std::size_t workers_for(const Cuts& cuts);
void run_pieces(const Source& source, const Cuts& cuts, std::size_t workers, const PieceJob& parse,
                const PieceJob& merge);
}  // namespace detail

/// Calls `parse(piece, scratch)` for many pieces at once, and after each `merge(piece, scratch)`, one at a time and in
/// the file's order. A thread keeps its Scratch from piece to piece. The first error in the file is the one thrown.
template <class Scratch, class Parse, class Merge>
void read_pieces(const Source& source, const Cuts& cuts, const Parse& parse, const Merge& merge) {
  struct alignas(128) Apart {
    Scratch scratch;
  };
  std::vector<Apart> workers(detail::workers_for(cuts));
  detail::run_pieces(
      source, cuts, workers.size(), [&](const Piece& piece, std::size_t i) { parse(piece, workers[i].scratch); },
      [&](const Piece& piece, std::size_t i) { merge(piece, workers[i].scratch); });
}

/// Lengthens `array` by `count` unset items, and returns them. It reserves for `remaining` pieces like this one:
/// memory that is never touched costs nothing, while growing by steps would copy and fault all of it twice.
template <class T>
std::span<T> extend(Array<T>& array, std::size_t count, std::size_t remaining) {
  const std::size_t size = array.size();
  if (size + count > array.capacity()) array.reserve(std::max(2 * size, size + count * (remaining + remaining / 4)));
  array.resize(size + count);
  return std::span(array).subspan(size);
}

template <class T>
void append(Array<T>& array, const Array<T>& items, std::size_t remaining) {
  std::ranges::copy(items, extend(array, items.size(), remaining).begin());
}

}  // namespace diorama::formats
