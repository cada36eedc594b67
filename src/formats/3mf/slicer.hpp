#pragma once

#include "formats/3mf/xml.hpp"

namespace diorama::formats::threemf {

/// What a slicer says of an object, or of one part of it.
struct PartSettings {
  std::string name{};
  std::optional<Color> color{};
  bool printed = true;  ///< Not a modifier, a negative part, or a blocker or enforcer of supports.
};

struct ObjectSettings : PartSettings {
  /// PrusaSlicer keeps an object's parts in one mesh.
  struct Volume : PartSettings {
    std::uint32_t first = 0, last = 0;  ///< Triangles.
  };

  std::vector<Volume> volumes{};
  /// Bambu Studio and OrcaSlicer keep them as components, here by their objects' ids.
  std::multimap<std::uint32_t, PartSettings> parts{};
};

/// What Bambu Studio, OrcaSlicer and PrusaSlicer keep beside the model: filament colours, names, and which parts print.
class Slicer {
 public:
  Slicer(Reading& reading, Package& package);

  /// For an object of the main model file.
  const ObjectSettings& settings(std::uint32_t object) const;

  /// The colour of the filament that covers most of a painted triangle; none where the part's own does.
  std::optional<Color> painted(std::string_view code) const;

 private:
  void read_bambu_filaments(Package& package);
  void read_prusa_filaments(Package& package);
  void read_objects(Reading& reading, const Xml& xml);
  PartSettings read_part(Reading& reading, pugi::xml_node node, PartSettings part) const;
  std::optional<Color> filament(std::size_t number) const;

  std::vector<std::optional<Color>> filaments_;
  std::map<std::uint32_t, ObjectSettings> objects_;
  ObjectSettings otherwise_;
};

}  // namespace diorama::formats::threemf
