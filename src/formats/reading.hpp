#pragma once

#include <diorama/formats/model.hpp>

#include "formats/archives/containers.hpp"
#include "formats/input/references.hpp"
#include "formats/input/source.hpp"

namespace diorama::formats {

/// One file on its way to being a Model. A reader fills `model` from `source`, or throws a ParseError.
class Reading {
 public:
  /// `input_path` is the path that the caller named, which may be that of a container.
  Reading(const Source& from, const Provenance& origin, const std::filesystem::path& input_path, const LoadOptions& how)
      : source(from),
        provenance(origin),
        path(origin.path),
        options(how),
        references(origin, input_path, how.asset_root, [this](std::uint64_t count) { spend_bytes(count); }),
        unpacked_bytes_(origin.decompressed_size) {}
  Reading(const Reading&) = delete;

  const Source& source;
  const Provenance& provenance;
  const std::filesystem::path path;  ///< As `Provenance::path`. Only `references` opens files.
  const LoadOptions& options;
  Model model;
  References references;

  /// Says what was left out. Repeats are dropped, and so is all but a screenful.
  template <class... Args>
  void warn(std::format_string<Args...> format, Args&&... args) {
    add_warning(std::format(format, std::forward<Args>(args)...));
  }

  /// Like `warn`, with the number of the line that holds byte `text_offset` of the source.
  template <class... Args>
  void warn_at(std::uint64_t text_offset, std::format_string<Args...> format, Args&&... args) {
    add_warning(
        source.explain({.cause = std::format(format, std::forward<Args>(args)...), .text_offset = text_offset}));
  }

  /// Runs a step that the model can do without. If it throws, a warning says why `what` was left out.
  template <class Step>
  bool attempt(std::string_view what, const Step& step) {
    try {
      step();
      return true;
    } catch (const ParseError& parse_error) {
      warn("{} was left out: {}", what, parse_error.cause);
      return false;
    }
  }

  /// Checks a mesh, after leaving out its unused vertices and whatever touches one that is not finite.
  Mesh make_mesh(MeshData data);

  /// Adds a node to `parent`, or to the top of the scene, within the limits on what a model places.
  Node add_node(NodeData node, Node parent = {});

  /// Counts bytes that unzipping or decoding is about to make, against the limit on all of them.
  void spend_bytes(std::uint64_t count);

  /// Gives the warnings that sum up over the whole file. Rejects a model with nothing to draw.
  void conclude();

 private:
  void add_warning(std::string_view text);

  std::uint64_t nodes_ = 0, instances_ = 0, primitives_ = 0, unpacked_bytes_ = 0;
  std::uint64_t not_finite_ = 0;  ///< Primitives that were left out for it.
};

}  // namespace diorama::formats
