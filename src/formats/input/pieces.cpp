#include "formats/input/pieces.hpp"

#include <atomic>
#include <exception>

#include "base/parallel.hpp"

namespace diorama::formats {
namespace {

constexpr std::uint64_t piece_size = 1 << 18;

std::uint64_t next_line_start(const Source& source, std::uint64_t offset) {
  char last_visible = '\\';
  for (std::uint64_t probe = 256; offset < source.size(); probe = std::min(2 * probe, piece_size)) {
    for (const char c : source.text(offset, probe)) {
      ++offset;
      if ((c == '\n' || c == '\r') && last_visible != '\\') return offset;
      if (static_cast<unsigned char>(c) > ' ') last_visible = c;
    }
  }
  return source.size();
}

}  // namespace

Cuts cut_lines(const Source& source, std::uint64_t begin) {
  Cuts cuts{begin};
  while (cuts.back() < source.size()) cuts.push_back(next_line_start(source, cuts.back() + piece_size));
  return cuts;
}

Cuts cut_records(const Source& source, std::uint64_t begin, std::uint64_t count, std::size_t record_size,
                 std::string_view things) {
  const std::uint64_t room = (source.size() - std::min(begin, source.size())) / record_size;
  if (count > room) {
    throw_parse_error("byte {}: the file ends after {} of the {} {} that its header promises", source.size(), room,
                      count, things);
  }
  Cuts cuts;
  for (std::uint64_t i = 0; i < count; i += piece_size / record_size + 1) cuts.push_back(begin + i * record_size);
  cuts.push_back(begin + count * record_size);
  return cuts;
}

std::size_t detail::workers_for(const Cuts& cuts) {
  // Merging is serial, and more threads than this would only queue for it.
  constexpr std::size_t most = 16;
  return cuts.size() <= 2 ? 1 : std::min({cuts.size() - 1, thread_count(), most});
}

void detail::run_pieces(const Source& source, const Cuts& cuts, std::size_t workers, const PieceJob& parse,
                        const PieceJob& merge) {
  const auto count = static_cast<std::uint32_t>(cuts.size() - 1);
  std::atomic<std::uint32_t> next = 0;
  std::atomic<std::uint32_t> turn = 0;
  std::exception_ptr first_failure;  // Touched only by the worker whose turn it is.

  const auto attempt = [](const auto& step) -> std::exception_ptr {
    try {
      step();
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  };

  parallel_for(workers, [&](std::size_t worker) {
    Array<char> buffer;
    for (std::uint32_t i = next++; i < count; i = next++) {
      Piece piece{{}, cuts[i], count - i};
      const std::exception_ptr failure = attempt([&] {
        const std::size_t size = cuts[i + 1] - cuts[i];
        buffer.resize(size + 1);
        buffer[size] = '\0';
        source.read(cuts[i], {buffer.data(), size});
        piece.bytes = {buffer.data(), size};
        parse(piece, worker);
      });

      for (std::uint32_t current = turn; current != i; current = turn) turn.wait(current);
      if (!first_failure) first_failure = failure;
      if (!first_failure) {
        first_failure = attempt([&] {
          merge(piece, worker);
          source.report_progress(cuts[i + 1]);
        });
      }
      if (first_failure) next = count;
      ++turn;
      turn.notify_all();
    }
  });
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace diorama::formats
