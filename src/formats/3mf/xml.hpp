#pragma once

#include <map>
#include <pugixml.hpp>

#include "formats/3mf/package.hpp"
#include "formats/input/pieces.hpp"

namespace diorama::formats::threemf {

/// A name without its namespace prefix.
inline std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

/// The first child with this local name.
pugi::xml_node child(pugi::xml_node parent, std::string_view name);

/// An element, and where it is in its file.
struct Element {
  pugi::xml_node node;
  std::uint64_t offset;

  /// The attribute with this local name; empty if there is none.
  std::string_view text(std::string_view name) const;
  double number(std::string_view name) const;
  std::uint32_t index(std::string_view name) const { return to_index(text(name), name); }
  /// Checks the text of an attribute that the caller has already found.
  std::uint32_t to_index(std::string_view value, std::string_view name) const;
};

/// An XML file in a package. Long lists of vertices, triangles and beams are kept out of its tree, which would take
/// four times their size, and are parsed a piece at a time on all cores.
class Xml {
 public:
  Xml(Package& package, std::string_view name);

  pugi::xml_node root() const { return document_.document_element(); }
  Element element(pugi::xml_node node) const;

  /// Runs `step`, and puts this file's name and line before any error that has an offset.
  template <class Step>
  void within(const Step& step) const {
    try {
      step();
    } catch (const ParseError& parse_error) {
      if (!parse_error.text_offset) throw;
      throw_load_error(parse_error.kind, "{}, {}", name_, source_.explain(parse_error));
    }
  }

  /// Calls `parse(element, scratch)` for each child of `list`, and `merge(scratch, remaining)` for each run of them, in
  /// order. Scratch has a `clear()`.
  template <class Scratch, class Parse, class Merge>
  void read_list(pugi::xml_node list, const Parse& parse, const Merge& merge) const {
    const auto lifted = lifted_.find(list.offset_debug());
    if (lifted == lifted_.end()) {
      Scratch scratch;
      for (const pugi::xml_node item : list.children()) {
        if (item.type() == pugi::node_element) parse(element(item), scratch);
      }
      return merge(scratch, 1);
    }
    read_pieces<Scratch>(
        source_, lifted->second.cuts,
        [&](const Piece& piece, Scratch& scratch) {
          scratch.clear();
          for_each_element(piece, [&](const Element& item) { parse(item, scratch); });
        },
        [&](const Piece& piece, Scratch& scratch) { merge(scratch, piece.remaining); });
  }

 private:
  struct Lifted {
    Cuts cuts;
    std::uint64_t total;  ///< The bytes of this list and all before it.
  };

  /// Returns the text between the lists, which is that of the tree.
  std::vector<std::string_view> lift_lists(std::string_view text);
  void charge_memory(Package& package, std::string_view text, std::span<const std::string_view> tree_segments) const;
  std::uint64_t offset_in_file(std::ptrdiff_t offset_in_tree) const;
  static void for_each_element(const Piece& piece, const std::function<void(const Element&)>& visit);

  std::string name_;
  std::map<std::ptrdiff_t, Lifted> lifted_;  ///< By the offset of the list's name in the tree's text.
  std::string tree_text_;
  Source source_{std::string_view{}};
  pugi::xml_document document_;
};

}  // namespace diorama::formats::threemf
