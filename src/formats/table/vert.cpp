#include "formats/assembly/welder.hpp"
#include "formats/readers.hpp"
#include "formats/table/table.hpp"

namespace diorama::formats {

void read_vert(Reading& reading) {
  const auto table = Table::find(reading.source);
  const Columns columns = table ? table->get_numeric_columns() : Columns{};
  if (columns.size() != 9)
    throw_parse_error("its lines have {} numbers, not the nine of a triangle",
                      table ? std::to_string(columns.size()) : "no");
  Draft draft;
  Welder<glm::dvec3> welder;
  table->read(columns, true, [&](std::span<const double> values, std::size_t remaining) {
    welder.points.clear();
    for (std::size_t i = 0; i < values.size(); i += 3)
      welder.points.emplace_back(values[i], values[i + 1], values[i + 2]);
    welder.weld();
    draft.append(welder.batch, remaining, draft.vertex_count());
  });
  add_draft(reading, std::move(draft));
}

}  // namespace diorama::formats
