#include "subject.hpp"

#include <diorama/formats/model.hpp>
#include <diorama/formats/pictures.hpp>

namespace bench {

using namespace diorama;

Subject::Subject(const std::string& file) : name(std::filesystem::path(file).stem()) {
  Vec3 up = axis::y;
  if (file == "knot") {
    MeshData knot = shapes::torus_knot({.segments = 400, .sides = 32}).data();
    for (const Vec2& uv : knot.uvs)
      knot.colors.push_back(from_linear(Vec4(0.5F + 0.4F * glm::cos(2 * pi * (uv.x - Vec3(0, 1, 2) / 3.0F)), 1)));
    scene.add({.mesh = Mesh(std::move(knot))});
  } else {
    Model model = load(file).value();
    scene = std::move(model.scene);
    up = model.up;
  }
  camera_ = Camera::framing(scene, {.up = up, .aspect = viewport_aspect(options)});
}

Camera Subject::camera_at(int frame) const {
  Camera turned = camera_;
  orbit(turned, glm::radians<double>(frame));
  return turned;
}

Picture& Subject::moving(int frame, bool exact) {
  RenderOptions rough = options;
  rough.antialias = false;
  rough.in_motion = true;
  rough.exact = exact;
  return *renderer_.render(scene, camera_at(frame), rough).value();
}

Picture& Subject::still(int frame, Mode mode, Size cell_pixels) {
  RenderOptions sharp = options;
  sharp.mode = mode;
  sharp.cell_pixels = cell_pixels;
  sharp.background = 0x000000;
  return *renderer_.render(scene, camera_at(frame), sharp).value();
}

Image Subject::truth(int frame) { return still(frame, Mode::kitty, {6, 12}).samples().to_image(0x000000); }

double squared_error(const Image& a, const Image& b) {
  const auto seen = [](Color color) { return color.a == 0 ? glm::ivec3{0} : glm::ivec3{color.r, color.g, color.b}; };
  const std::size_t count = std::min(a.pixels.size(), b.pixels.size());
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::ivec3 error = seen(a.pixels[i]) - seen(b.pixels[i]);
    sum += error.r * error.r + error.g * error.g + error.b * error.b;
  }
  return static_cast<double>(sum) / static_cast<double>(3 * count);
}

double squared_error(const Frame& cells, const Image& truth) {
  Image shown{truth.width, truth.height, Array<Color>(truth.pixels.size(), Color{})};
  if (!CellPainter().paint(cells, shown)) std::abort();
  return squared_error(shown, truth);
}

double decibels(double squared_error) { return 10 * std::log10(255 * 255 / squared_error); }

}  // namespace bench
