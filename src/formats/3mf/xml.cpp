#include "formats/3mf/xml.hpp"

#include <charconv>
#include <cstring>

#include "formats/input/scanner.hpp"

namespace diorama::formats::threemf {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t list_piece_size = 1 << 16;

/// Like `find`, but quick where the first character is common.
std::size_t search(std::string_view text, std::string_view word, std::size_t from) {
  const void* const found = memmem(text.data() + from, text.size() - from, word.data(), word.size());
  return found ? static_cast<const char*>(found) - text.data() : npos;
}

/// Outside comments and CDATA, `<` always starts a tag.
bool has_comments(std::string_view text) {
  for (std::size_t at = text.find('!', 1); at != npos; at = text.find('!', at + 1)) {
    if (text[at - 1] == '<') return true;
  }
  return false;
}

Cuts cut_at_tags(std::string_view text, std::size_t begin, std::size_t end) {
  Cuts cuts{begin};
  while (cuts.back() < end) {
    std::size_t tag = text.find('<', cuts.back() + list_piece_size);
    while (tag < end && text[tag + 1] == '/') tag = text.find('<', tag + 1);
    cuts.push_back(std::min(tag, end));
  }
  return cuts;
}

/// pugixml's memory for `text`, within a factor of two: a node for each tag, and the attributes.
std::uint64_t estimate_tree_size(std::string_view text) {
  constexpr std::uint64_t node_size = 64, attribute_size = 40;
  std::uint64_t size = 0;
  // Blocks let the counters be single bytes, which vectorize well.
  constexpr std::size_t block_size = 224;
  for (std::size_t offset = 0; offset < text.size(); offset += block_size) {
    std::uint8_t tag_count = 0, attribute_count = 0;
    for (const char c : text.substr(offset, block_size)) {
      tag_count += c == '<';
      attribute_count += c == '=';
    }
    size += tag_count * node_size + attribute_count * attribute_size;
  }
  return size;
}

/// The name and `>` at the start of `text`, if that is the start tag of a list that is parsed in pieces; else empty.
std::string_view match_list_tag(std::string_view text) {
  for (const std::string_view name : {"vertices>", "triangles>"}) {
    if (text.starts_with(name)) return name;
  }
  // The beam lattice extension has a namespace prefix.
  constexpr std::size_t max_prefix_length = 16;
  constexpr std::string_view beams = ":beams>";
  for (std::size_t i = 0; i < std::min(text.size(), max_prefix_length) && text[i] != '>' && text[i] != '/'; ++i) {
    if (text[i] == ':') return text.substr(i).starts_with(beams) ? text.substr(0, i + beams.size()) : "";
  }
  return {};
}

}  // namespace

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

std::string_view Element::text(std::string_view name) const {
  for (pugi::xml_attribute attribute = node.first_attribute(); attribute; attribute = attribute.next_attribute()) {
    if (local_name(attribute.name()) == name) return attribute.value();
  }
  return {};
}

double Element::number(std::string_view name) const {
  const std::string_view value = text(name);
  if (const auto number = to_any_number(value)) return *number;
  throw_parse_error_at(offset, "the {} of a <{}> is {}, which is not a number", name, node.name(), quote(value));
}

std::uint32_t Element::to_index(std::string_view value, std::string_view name) const {
  value = trimmed(value);
  std::uint32_t index = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), index);
  if (error == std::errc{} && end == value.data() + value.size()) return index;
  throw_parse_error_at(offset, "the {} of a <{}> is {}, which is not an index", name, node.name(), quote(value));
}

Xml::Xml(Package& package, std::string_view name) : name_(name.substr(0, 200)) {
  Array<char> bytes = package.unzip(name);
  const std::string_view text(bytes.data(), bytes.size());
  const std::vector<std::string_view> segments = lift_lists(text);
  charge_memory(package, text, segments);
  tree_text_.reserve(text.size() - (lifted_.empty() ? 0 : lifted_.rbegin()->second.total));
  for (const std::string_view segment : segments) tree_text_ += segment;
  source_ = Source(std::move(bytes));
  const auto parsed = document_.load_buffer_inplace(tree_text_.data(), tree_text_.size());
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  within([&] {
    if (!parsed) throw_parse_error_at(offset_in_file(parsed.offset), "the XML is damaged: {}", parsed.description());
  });
}

std::vector<std::string_view> Xml::lift_lists(std::string_view text) {
  if (text.size() < list_piece_size || has_comments(text)) return {text};
  std::vector<std::string_view> segments;
  std::size_t segment_start = 0;
  std::size_t tree_size = 0;
  for (std::size_t tag = text.find('<'); tag != npos; tag = text.find('<', tag + 1)) {
    const std::string_view name = match_list_tag(text.substr(tag + 1));
    if (name.empty()) continue;
    const std::size_t begin = tag + 1 + name.size();
    const std::size_t end = search(text, std::format("</{}", name), begin);
    if (end == npos) break;
    if (end - begin > list_piece_size) {
      segments.push_back(text.substr(segment_start, begin - segment_start));
      tree_size += segments.back().size();
      lifted_[static_cast<std::ptrdiff_t>(tree_size - name.size())] = {cut_at_tags(text, begin, end), end - tree_size};
      segment_start = end;
    }
    tag = end;
  }
  segments.push_back(text.substr(segment_start));
  return segments;
}

void Xml::charge_memory(Package& package, std::string_view text,
                        std::span<const std::string_view> tree_segments) const {
  std::uint64_t size = 0;
  for (const std::string_view segment : tree_segments) size += estimate_tree_size(segment);
  // The tree of a piece is temporary and small, unless one element makes the piece much longer than the others.
  for (const auto& [offset, list] : lifted_) {
    for (std::size_t i = 1; i < list.cuts.size(); ++i) {
      const std::string_view piece = text.substr(list.cuts[i - 1], list.cuts[i] - list.cuts[i - 1]);
      if (piece.size() > 2 * list_piece_size) size += estimate_tree_size(piece);
    }
  }
  package.charge_memory(size, std::format("the XML elements of {}", quote(name_)));
}

std::uint64_t Xml::offset_in_file(std::ptrdiff_t offset_in_tree) const {
  const auto later = lifted_.lower_bound(offset_in_tree);
  const std::uint64_t lifted = later == lifted_.begin() ? 0 : std::prev(later)->second.total;
  return std::min(std::max<std::ptrdiff_t>(offset_in_tree, 0) + lifted, source_.size());
}

Element Xml::element(pugi::xml_node node) const { return {node, offset_in_file(node.offset_debug())}; }

void Xml::for_each_element(const Piece& piece, const std::function<void(const Element&)>& visit) {
  pugi::xml_document fragment;
  const auto parsed =
      fragment.load_buffer(piece.bytes.data(), piece.bytes.size(), pugi::parse_escapes, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed && parsed.status != pugi::status_no_document_element) {
    throw_parse_error_at(piece.offset + parsed.offset, "the XML is damaged: {}", parsed.description());
  }
  for (pugi::xml_node node = fragment.first_child(); node; node = node.next_sibling())
    visit({node, piece.offset + node.offset_debug()});
}

}  // namespace diorama::formats::threemf
