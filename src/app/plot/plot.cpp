#include "plot.hpp"

#include <diorama/formats/write_mesh.hpp>
#include <format>
#include <utility>

#include "../output.hpp"
#include "../standard_streams.hpp"
#include "chart.hpp"

namespace diorama::app {
namespace {

/// Such as `data.csv` or `/dev/fd/63`. A formula seldom ends in a dot and a word.
bool looks_like_file(const std::filesystem::path& typed) {
  const std::string extension = typed.extension().string();
  std::error_code unknown;
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  return (extension.size() > 2 && std::all_of(extension.begin() + 1, extension.end(), is_letter)) ||
         exists(typed, unknown);
}

Result<Subject> find_subject(const Request& request) {
  const std::vector<std::string>& inputs = request.files;
  const bool is_table =
      inputs.size() == 1 && (inputs[0] == "-" || (looks_like_file(inputs[0]) && !is_formula(inputs[0])));
  return is_table ? table_subject(inputs[0], request.plot) : formula_subject(inputs, request.plot);
}

/// Which way a parametric surface faces depends on the order of its parameters; a file's should face outwards.
void face_outwards(Figure& figure) {
  const Extent extent = figure.extent();
  const Placement to_middle{extent.min + extent.size() / 2.0};
  double volume = 0;
  for (std::size_t i = 0; i < figure.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return to_middle(figure.points[figure.indices[i + k]]); };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
  }
  if (volume < 0) std::ranges::reverse(figure.indices);
}

Result<> draw(const Subject& subject, Figure figure, Request request, Stats& stats) {
  Model model{.up = axis::z};
  Chart chart(subject, request, model.scene, std::exchange(figure, {}));
  // Little perspective keeps heights comparable.
  if (!request.eye && !request.fov_degrees) request.fov_degrees = 20;
  for (auto* point : {&request.eye, &request.target}) {
    if (*point) *point = chart.axes().placement()(**point);
  }
  auto stage = Stage::create(subject.title, std::move(model), request);
  if (!stage) return fail(stage.error());
  stage->script = {.update = [&](Stage& now) { return timed(stats.load, [&] { return chart.update(now); }); },
                   .annotate = [&](const Stage& now, Frame& frame) { chart.annotate(now, frame); },
                   .animated = subject.sweep.has_value(),
                   .as_typed =
                       [&](Vec3 point) {
                         const Placement placement = chart.axes().placement();
                         return glm::dvec3(point) / placement.scale + placement.origin;
                       }};
  return present(*stage, request, stats);
}

}  // namespace

Result<> run_plot(const Request& request, Stats& stats) {
  const auto subject = timed(stats.load, [&] { return find_subject(request); });
  if (!subject) return fail(subject.error());
  for (const std::string& warning : subject->warnings) print_warning(warning);
  auto figure = timed(stats.load, [&] { return subject->figure_at(request.time); });
  if (!figure) return fail(figure.error());

  const bool writes_mesh = request.output && request.output->kind == FileKind::mesh;
  // What moves may yet come into view.
  if (figure->indices.empty() && (writes_mesh || !subject->sweep))
    return fail(ErrorKind::bad_file,
                std::format("{}: nothing of it lies within the ranges; see --range", subject->title));
  if (!writes_mesh) return draw(*subject, std::move(*figure), request, stats);
  if (subject->kind != Subject::Kind::height && figure->primitive == Primitive::triangles) face_outwards(*figure);
  return timed(stats.write, [&] { return write_mesh(request.output->path, *figure); });
}

}  // namespace diorama::app
