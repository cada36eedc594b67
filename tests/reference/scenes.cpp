#include "reference/scenes.hpp"

#include <diorama/formats/pictures.hpp>
#include <diorama/scene/measures.hpp>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

constexpr Color background{0x14181f}, red{0xe0503c}, green{0x50c878}, blue{0x4880e8}, white{0xffffff};
constexpr Size image_size{160, 120};
const Camera oblique_camera{.eye = {2.2F, 2, 4.4F}};
const Camera front_camera{.eye = {0, 0, 5}};

Quat make_rotation(float degrees, Vec3 axis) { return glm::angleAxis(glm::radians(degrees), axis); }

Scene make_scene(std::initializer_list<NodeData> nodes) {
  Scene scene;
  for (const NodeData& node : nodes) scene.add(node);
  return scene;
}

Image render_image(const Scene& scene, const RenderOptions& options = {}, const Camera& camera = oblique_camera) {
  return pixels(scene, camera, options, image_size).to_image(background);
}

/// Renders cells, and paints them at 8x16 pixels each.
Image render_cells(const Scene& scene, RenderOptions options, const Camera& camera = oblique_camera) {
  options.size = {40, 15};
  Image image{320, 240, Array<Color>(std::size_t{320} * 240, background)};
  must(CellPainter({.background = background}).paint(must(render_to_frame(scene, camera, options)), image));
  return image;
}

/// `get_color` receives the UV of each texel's center.
Texture make_texture(int side, Color (*get_color)(Vec2)) {
  Image image{side, side};
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) image.pixels.push_back(get_color((Vec2(x, y) + 0.5F) / static_cast<float>(side)));
  }
  return must(Texture::create(std::move(image)));
}

/// A 4x4 checkerboard whose texel at UV (0, 0) is red, so that a flip is visible.
Texture make_checkerboard(int side) {
  return make_texture(side, [](Vec2 uv) {
    const glm::ivec2 square(uv * 4.0F);
    return square.x + square.y == 0 ? red : (square.x + square.y) % 2 == 0 ? blue : white;
  });
}

Mat3 make_uv_transform(float scale, float offset) { return {scale, 0, 0, 0, scale, 0, offset, offset, 1}; }

NodeData make_floor() { return {.mesh = shapes::box({3.4F, 0.1F, 3.4F}), .color = white, .position = {0, -0.65F, 0}}; }

/// A box, a sphere and a cone that stand on a floor.
Scene make_still_life() {
  return make_scene({make_floor(),
                     {.mesh = shapes::box(), .color = red, .position = {-0.7F, -0.1F, -0.2F}},
                     {.mesh = shapes::sphere({0.5F}), .color = green, .position = {0.3F, -0.1F, 0.7F}},
                     {.mesh = shapes::cone({0.5F, 1.4F}), .color = blue, .position = {0.6F, 0.1F, -0.5F}}});
}

Image render_smooth_and_flat() {
  const Mesh sphere = shapes::sphere({0.95F, 12, 8});
  return render_image(make_scene({{.mesh = sphere, .position = {-1, 0, 0}},
                                  {.mesh = sphere, .look = {.flat = true}, .position = {1, 0, 0}}}),
                      {}, {.eye = {0, 0, 5.4F}});
}

Image render_specular() {
  Scene scene;
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    scene.add({.mesh = shapes::sphere({0.62F}),
               .look = {.color = red, .specular = 0.8F, .shininess = 32 * std::pow(5.0F, x)},
               .position = {1.3F * x, 0, 0}});
  }
  return render_image(scene, {}, front_camera);
}

Image render_vertex_colors() {
  MeshData cube = shapes::box(Vec3{1.7F}).data();
  for (const Vec3& position : cube.positions) {
    const glm::u8vec3 corner = glm::u8vec3(glm::greaterThan(position, Vec3{0})) * std::uint8_t{255};
    cube.colors.emplace_back(corner.x, corner.y, corner.z, 255);
  }
  return render_image(scene_of({.mesh = Mesh(cube), .look = {.lit = false}}));
}

Image render_texture_minification() {
  const TextureMap map{.texture = make_checkerboard(64), .texture_from_uv = make_uv_transform(30, 0)};
  return render_image(
      scene_of({.mesh = shapes::plane({Vec2{120}}), .look = {.map = map}, .rotation = make_rotation(-90, axis::x)}),
      {.lighting = Unlit{}, .antialias = false}, {.eye = {0.3F, 1.5F, 6}});
}

/// Columns: repeat, mirror, clamp. Rows: nearest, bilinear.
Image render_texture_sampling() {
  Scene scene;
  for (const Wrap wrap : {Wrap::repeat, Wrap::mirror, Wrap::clamp}) {
    for (const bool nearest : {true, false}) {
      scene.add({.mesh = shapes::plane({Vec2{1.25F}}),
                 .look = {.map = {make_checkerboard(4), wrap, wrap, nearest, make_uv_transform(2, -0.5F)}},
                 .position = {1.35F * (static_cast<float>(wrap) - 1), nearest ? 0.7F : -0.7F, 0}});
    }
  }
  return render_image(scene, {.lighting = Unlit{}}, front_camera);
}

Image render_emissive() {
  const Texture stripes =
      make_texture(64, [](Vec2 uv) { return glm::fract(uv.y * 8) < 0.3F ? white : Color{0x000000}; });
  return render_image(scene_of(
      {.mesh = shapes::sphere({1.3F}), .look = {.color = blue, .emissive = 0xffa020, .emissive_map = {stripes}}}));
}

Image render_alpha_mask() {
  const Texture holes = make_texture(
      64, [](Vec2 uv) { return Color{80, 200, 120, static_cast<std::uint8_t>(360 * glm::length(uv - 0.5F))}; });
  return render_image(make_scene({{.mesh = shapes::box(Vec3{1.8F}), .look = {.map = {holes}, .alpha = Alpha::mask}},
                                  {.mesh = shapes::sphere({0.5F}), .color = red}}));
}

Image render_blending() {
  Scene scene = scene_of({.mesh = shapes::cylinder({0.25F, 2.6F}), .color = white});
  for (float degrees = 0; const Color color : {red, green, blue}) {
    scene.add({.mesh = shapes::plane({{2.6F, 1.6F}}),
               .look = {.color = color, .opacity = 0.5F, .lit = false},
               .rotation = make_rotation(degrees += 60, axis::y)});
  }
  return render_image(scene, {}, {.eye = {1, 2.4F, 4.6F}});
}

/// From the left: front faces, both sides and back faces of an open tube.
Image render_face_culling() {
  Scene scene;
  for (float x = -2.6F; const Sides sides : {Sides::front, Sides::both, Sides::back})
    scene.add(
        {.mesh = shapes::cylinder({0.55F, 0.8F, 48, false}), .look = {.sides = sides}, .position = {x += 1.3F, 0, 0}});
  return render_image(scene, {}, {.eye = {0, 3.4F, 4}});
}

Image render_directional_lights() {
  const std::vector<Light> lights{HemisphereLight{.sky = 0x6080ff, .ground = 0x402000, .intensity = 0.4F},
                                  DirectionalLight{.toward = {-1, 0.6F, 0.6F}, .color = 0xffe0b0, .intensity = 0.8F}};
  return render_image(make_still_life(), {.lighting = lights});
}

Image render_punctual_lights() {
  Scene scene = make_still_life();
  scene.add({.light = AmbientLight{.intensity = 0.02F}});
  scene.add({.position = {-1, 0, 1.1F}, .light = PointLight{.color = 0xffb060, .intensity = 0.5F, .range = 2.5F}});
  scene.add({.position = {0.9F, 2, 0.4F},
             .light = SpotLight{.direction = -axis::y, .intensity = 5, .inner_degrees = 14, .outer_degrees = 18}});
  return render_image(scene);
}

Image render_instances() {
  std::vector<Instance> instances;
  for (int i = 0; i < 25; ++i) {
    Mat4 transform = glm::mat4_cast(make_rotation(4.0F * static_cast<float>(i), axis::y));
    transform[3] = Vec4(Vec3(glm::ivec3(i % 5 - 2, 0, i / 5 - 2)) * 0.6F, 1);
    instances.push_back({transform, mix(red, blue, static_cast<float>(i) / 24)});
  }
  return render_image(scene_of({.mesh = shapes::box(Vec3{0.35F}), .color = white, .instances = instances}));
}

/// A cylinder that a morph target widens at the bottom and a joint bends to the right at the top.
Image render_skin_and_morph() {
  std::vector<Vec3> path;
  for (int i = -20; i <= 20; ++i) path.emplace_back(0, i / 16.0, 0);
  MeshData tube = shapes::tube(path, {.radius = 0.25F}).data();
  tube.morph_targets.resize(1);
  for (const Vec3& position : tube.positions) {
    const float weight = glm::smoothstep(-0.4F, 0.4F, position.y);
    tube.skin.push_back({.joints = {0, 1}, .weights = {1 - weight, weight, 0, 0}});
    tube.morph_targets[0].positions.push_back(Vec3{position.x, 0, position.z} * std::max(-3 * position.y - 1, 0.0F));
  }
  Scene scene;
  const Node root = scene.add(), elbow = scene.add({.rotation = make_rotation(-60, axis::z)});
  scene.add({.mesh = Mesh(tube), .skin = {{root.id()}, {elbow.id()}}, .morph_weights = {0.5F}});
  return render_image(scene, {}, front_camera);
}

Image render_section() {
  const Plane plane{axis::z, 0.1F};
  Scene scene = scene_of({.mesh = shapes::torus({1.1F, 0.5F})});
  scene.add({.mesh = Slicer(PlacedMeshes(scene)).caps(plane), .color = red, .sectioned = false});
  return render_image(scene, {.section = plane});
}

Image render_points_and_lines() {
  MeshData cloud{.primitive = Primitive::points, .positions = shapes::sphere({1.1F, 24, 12}).data().positions};
  for (const Vec3& position : cloud.positions) cloud.colors.push_back(mix(blue, red, position.y / 2.2F + 0.5F));
  return render_image(
      make_scene({{.mesh = Mesh(cloud), .look = {.point_size = 2}},
                  {.mesh = shapes::sphere({0.6F}), .color = white},
                  {.mesh = shapes::ellipse({1.6F, 1.6F}), .color = green, .rotation = make_rotation(90, axis::x)}}));
}

Image render_point_cloud() {
  const Mesh knot = shapes::torus_knot({.radius = 0.8F, .segments = 900, .sides = 80});
  return render_image(scene_of({.mesh = Mesh(MeshData{Primitive::points, knot.data().positions})}), {}, front_camera);
}

/// From the left: shaded, wireframe and text materials.
Image render_glyph_materials() {
  return render_cells(
      make_scene({{.mesh = shapes::sphere({0.7F}), .lettering = {{Shaded{}}}, .position = {-1.3F, 0.7F, 0}},
                  {.mesh = shapes::box(Vec3{0.85F}),
                   .lettering = {{Wireframe{}}},
                   .position = {-1, -0.7F, 0},
                   .rotation = make_rotation(50, axis::y)},
                  {.mesh = shapes::box({1.4F, 1.8F, 1}),
                   .lettering = {{Textured{.text = "Diorama ", .scale = 0.11F}}},
                   .position = {1, 0, 0},
                   .rotation = make_rotation(-35, axis::y)}}),
      {}, front_camera);
}

/// A ring of characters, of which the sphere hides the far ones.
Image render_characters() {
  std::vector<Character> characters = characters_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  attach_to_ring(characters, 1.6F);
  return render_cells(make_scene({{.mesh = shapes::sphere(), .color = blue}, {.characters = characters}}),
                      {.mode = Mode::sextant}, {.eye = {0, 2, 4.8F}});
}

constexpr auto scenes = std::to_array<ReferenceScene>({
    {"smooth_and_flat", render_smooth_and_flat},
    {"specular", render_specular},
    {"vertex_colors", render_vertex_colors},
    {"texture_minification", render_texture_minification},
    {"texture_sampling", render_texture_sampling},
    {"emissive", render_emissive},
    {"alpha_mask", render_alpha_mask},
    {"blending", render_blending},
    {"face_culling", render_face_culling},
    {"studio_lights", [] { return render_image(make_still_life()); }},
    {"directional_lights", render_directional_lights},
    {"punctual_lights", render_punctual_lights},
    {"flat_light", [] { return render_image(make_still_life(), {.lighting = FlatLight{}}); }},
    {"instances", render_instances},
    {"skin_and_morph", render_skin_and_morph},
    {"wireframe", [] { return render_image(make_still_life(), {.faces = false}); }},
    {"wireframe_on_faces",
     [] { return render_image(make_still_life(), {.wireframe = true, .wire = {.color = Color{0x000000}}}); }},
    {"section", render_section},
    {"occlusion", [] { return render_image(make_still_life(), {.lighting = Unlit{}, .occlusion = true}); }},
    {"outlines", [] { return render_image(make_still_life(), {.outlines = true}); }},
    {"normals", [] { return render_image(make_still_life(), {.channel = Channel::normals}); }},
    {"points_and_lines", render_points_and_lines},
    {"point_cloud", render_point_cloud},
    {"glyph_materials", render_glyph_materials},
    {"characters", render_characters},
    {"ascii_cells", [] { return render_cells(make_still_life(), {.mode = Mode::ascii}); }},
});

}  // namespace

std::span<const ReferenceScene> get_reference_scenes() { return scenes; }

}  // namespace diorama::test
