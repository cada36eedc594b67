#include "formats/ply/header.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"
#include "formats/limits.hpp"

namespace diorama::formats::ply {
namespace {

template <class T>
using Names = std::initializer_list<std::pair<std::string_view, T>>;

template <class T>
std::optional<T> look_up(std::string_view word, Names<T> names) {
  for (const auto& [name, value] : names) {
    if (is_word(word, name)) return value;
  }
  return std::nullopt;
}

Type read_type(Scanner& line) {
  using enum Type;
  const std::string_view word = line.word();
  const auto type = look_up<Type>(word, {{"char", int8},
                                         {"int8", int8},
                                         {"uchar", uint8},
                                         {"uint8", uint8},
                                         {"short", int16},
                                         {"int16", int16},
                                         {"ushort", uint16},
                                         {"uint16", uint16},
                                         {"int", int32},
                                         {"int32", int32},
                                         {"uint", uint32},
                                         {"uint32", uint32},
                                         {"float", float32},
                                         {"float32", float32},
                                         {"double", float64},
                                         {"float64", float64}});
  if (!type) throw_parse_error_at(line.offset(), "{} is not a PLY type", quote(word));
  return *type;
}

Role role_of(std::string_view name, bool is_list) {
  using enum Role;
  if (is_list) {
    return look_up<Role>(name, {{"vertex_indices", corners}, {"vertex_index", corners}, {"texcoord", corner_uvs}})
        .value_or(none);
  }
  if (is_word(name.substr(0, 8), "diffuse_")) name.remove_prefix(8);
  if (is_word(name.substr(0, 8), "texture_")) name.remove_prefix(8);
  return look_up<Role>(name, {{"x", x},
                              {"y", y},
                              {"z", z},
                              {"nx", nx},
                              {"ny", ny},
                              {"nz", nz},
                              {"u", u},
                              {"v", v},
                              {"s", u},
                              {"t", v},
                              {"red", red},
                              {"green", green},
                              {"blue", blue},
                              {"r", red},
                              {"g", green},
                              {"b", blue},
                              {"vertex1", start},
                              {"vertex2", end},
                              {"texnumber", texture_index}})
      .value_or(none);
}

void read_property(Scanner& line, Element& element) {
  std::optional<Type> length_type;
  if (is_word(Scanner(line).word(), "list")) {
    line.word();
    length_type = read_type(line);
  }
  const Type type = read_type(line);
  const Role role = role_of(line.word(), length_type.has_value());
  element.properties.push_back({role == Role::none || element.find(role) ? Role::none : role, type, length_type});
}

Element read_element(Scanner& line) {
  using enum Element::Kind;
  const std::string_view name = line.word();
  const auto kind =
      look_up<Element::Kind>(name, {{"vertex", vertex}, {"face", face}, {"tristrips", strips}, {"edge", edge}});
  return {std::string(name), kind.value_or(other), line.count()};
}

Encoding read_encoding(Scanner& line) {
  using enum Encoding;
  const std::string_view word = line.word();
  const auto encoding = look_up<Encoding>(
      word, {{"ascii", text}, {"binary_little_endian", little_endian}, {"binary_big_endian", big_endian}});
  if (!encoding) throw_parse_error_at(line.offset(), "{} is not a PLY format", quote(word));
  return *encoding;
}

void check_elements(Header& header, std::uint64_t room) {
  std::erase_if(header.elements,
                [](const Element& element) { return element.count == 0 || element.properties.empty(); });
  for (const Element& element : header.elements) {
    const std::uint64_t least =
        header.encoding == Encoding::text ? element.properties.size() : element.least_row_size();
    if (element.count > room / least) {
      throw_parse_error("byte {}: the header promises {} of element {}, but the file has room for only {}", header.size,
                        element.count, quote(element.name), room / least);
    }
    room -= element.count * least;
    if (element.kind != Element::Kind::vertex) continue;
    if (!element.find(Role::x) || !element.find(Role::y))
      throw_parse_error("the vertices have no properties named x and y");
    check_limit(header.vertex_count += element.count, limits::vertices, "vertices");
  }
}

}  // namespace

const Property* Element::find(Role role) const {
  const auto found = std::ranges::find(properties, role, &Property::role);
  return found == properties.end() ? nullptr : &*found;
}

bool Element::has_lists() const {
  return std::ranges::any_of(properties, [](const Property& property) { return property.length_type.has_value(); });
}

std::size_t Element::least_row_size() const {
  std::size_t size = 0;
  for (const Property& property : properties) size += size_of(property.length_type.value_or(property.type));
  return size;
}

Header read_header(const Source& source) {
  constexpr std::size_t longest = 1 << 16;
  const std::uint64_t start = source.text_start();
  const std::string text = source.text(start, longest);
  Header header;
  for (Scanner line(text, start); line.next_line();) {
    const std::string keyword = lower_case(line.word());
    if (keyword == "format") {
      header.encoding = read_encoding(line);
    } else if (keyword == "element") {
      header.elements.push_back(read_element(line));
    } else if (keyword == "property") {
      if (header.elements.empty()) throw_parse_error_at(line.offset(), "a property comes before any element");
      read_property(line, header.elements.back());
    } else if (keyword == "comment" && is_word(line.word(), "texturefile")) {
      header.texture_files.emplace_back(line.rest());
    } else if (keyword == "end_header") {
      // Binary data may start with a byte that looks like a line end, so exactly one line end is passed.
      line.skip_line();
      if (!line.take('\r') || text.find('\n') < line.offset() - start) line.take('\n');
      header.size = line.offset();
      check_elements(header, source.size() - header.size);
      return header;
    } else if (keyword.contains("property")) {
      // Skipping a damaged declaration would shift the values of the properties after it.
      throw_parse_error_at(line.offset(), "{} is not a PLY keyword", quote(keyword));
    }
  }
  throw_parse_error("byte {}: the header has no 'end_header'", start + text.size());
}

}  // namespace diorama::formats::ply
