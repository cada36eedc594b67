#include "terminal/replies.hpp"

#include <charconv>
#include <format>

#include "terminal/graphics/base64.hpp"
#include "terminal/tokens.hpp"

namespace diorama {
namespace {

/// `rgb:R/G/B`, with one to four hexadecimal digits in each.
Color parse_x11_color(std::string_view text) {
  std::array<std::uint8_t, 3> channels{};
  const char* place = text.data() + std::min(text.find(':'), text.size());
  const char* const end = text.data() + text.size();
  for (std::uint8_t& channel : channels) {
    if (place++ == end) return {};
    unsigned value = 0;
    const auto digits = std::from_chars(place, end, value, 16).ptr - place;
    if (digits < 1 || digits > 4) return {};
    channel = value * 255 / ((1U << 4 * digits) - 1);
    place += digits;
  }
  return {channels[0], channels[1], channels[2]};
}

/// False if the sequence is no reply.
bool read_sequence(std::string_view sequence, Replies& replies) {
  const auto [first, second, third] = parameters_of(sequence);
  const bool is_private = sequence[2] == '?';
  if (is_private && sequence.back() == 'c') {
    replies.complete = true;
    replies.primary_attributes = sequence;
    replies.sixel = sequence.contains(";4;") || sequence.ends_with(";4c");
  } else if (sequence[2] == '>' && sequence.back() == 'c') {
    replies.secondary_attributes = {first, second};
  } else if (is_private && sequence.back() == 'S') {
    if (first == 1 && second == 0) replies.sixel_colors = third;
    if (first == 2 && second == 0)
      replies.largest_sixel = {third, parameters_of(sequence.substr(sequence.rfind(';')))[1]};
  } else if (sequence.back() == 't') {
    (first == 6 ? replies.cell : replies.text_area) = {third, second};
  } else if (sequence.back() == 'R') {
    replies.cursors.push_back({second, first});
  } else {
    return false;
  }
  return true;
}

bool read_reply(std::string_view token, Replies& replies) {
  if (token.size() < 3 || token[0] != '\x1b' || token[1] == 'O') return false;
  if (token[1] == '[') return read_sequence(token, replies);
  const std::string_view text = token.substr(1, token.find_first_of("\a\x1b", 1) - 1);
  if (text.starts_with("P>|")) replies.name = text.substr(3);
  if (text.starts_with("]11;")) replies.background = parse_x11_color(text);
  replies.truecolor |= text.starts_with("P1+r524742") || text.starts_with("P1+r5463");
  replies.kitty |= text == "_Gi=31;OK";
  replies.shared_memory |= text == "_Gi=32;OK";
  return true;
}

}  // namespace

void Replies::read(std::string& bytes) {
  std::string_view rest = bytes;
  for (std::size_t length = 0; !rest.empty() && (length = token_length(rest)) > 0; rest.remove_prefix(length)) {
    if (!read_reply(rest.substr(0, length), *this)) typed += rest.substr(0, length);
  }
  bytes.erase(0, bytes.size() - rest.size());
}

std::string_view get_csi_queries() {
  return "\x1b[>0q\x1b[>c"            // XTVERSION and DA2
         "\x1b[16t\x1b[14t"           // a cell and the text area, in pixels
         "\x1b[?1;1;0S\x1b[?2;1;0S";  // sixel's colours and largest image
}

std::string make_string_queries(const std::optional<std::string>& shared_name) {
  std::string queries =
      "\x1b]11;?\x1b\\"                        // background
      "\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\";  // terminfo's RGB and Tc
  if (shared_name) queries += "\x1b_Gi=31,a=q,s=1,v=1,f=24,t=d;AAAA\x1b\\";
  if (shared_name && !shared_name->empty())
    queries += std::format("\x1b_Gi=32,a=q,s=1,v=1,f=24,t=s;{}\x1b\\", base64(*shared_name));
  return queries;
}

}  // namespace diorama
