#include "llvmpipe.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <algorithm>
#include <format>
#include <glm/ext/matrix_clip_space.hpp>

namespace bench {

using namespace diorama;

namespace {

constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in mat4 instance;
uniform mat4 clip_from_world, world_from_mesh, skin[16];
uniform vec4 lights[8];
out vec3 color;
out vec2 at;
void main() {
  mat4 m = world_from_mesh;
  if (INSTANCED) m = m * instance;
  if (SKINNED) m = skin[int(joints.x)] * weights.x + skin[int(joints.y)] * weights.y +
                   skin[int(joints.z)] * weights.z + skin[int(joints.w)] * weights.w;
  vec4 world = m * vec4(position, 1);
  vec3 n = normalize(mat3(m) * normal);
  float light = 0;
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 to = lights[i].xyz - world.xyz;
    light += LIGHTS == 1 ? max(dot(n, lights[i].xyz), 0) : lights[i].w * max(dot(n, normalize(to)), 0) / dot(to, to);
  }
  color = POINTS ? tint.rgb : vec3(0.27, 0.87, 0.53) * light;
  at = uv;
  gl_Position = clip_from_world * world;
})";

constexpr const char* fragment_shader = R"(
uniform sampler2D map;
in vec3 color;
in vec2 at;
out vec4 result;
void main() { result = vec4(TEXTURED ? color * texture(map, at).rgb : color, 1); })";

GLuint program_for(const NodeData& node, std::size_t lights) {
  const std::string header = std::format(
      "#version 330\n#define INSTANCED {}\n#define SKINNED {}\n#define TEXTURED {}\n#define POINTS {}\n#define LIGHTS "
      "{}\n",
      node.instances.has_value(), !node.skin.empty(), static_cast<bool>(node.look.map.texture),
      node.mesh.data().primitive == Primitive::points, lights);
  const GLuint program = glCreateProgram();
  for (const auto& [kind, body] :
       {std::pair{GL_VERTEX_SHADER, vertex_shader}, std::pair{GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(kind);
    const std::array sources{header.c_str(), body};
    glShaderSource(shader, 2, sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error("llvmpipe refused the shaders");
  return program;
}

template <class Values>
void upload(GLenum target, const Values& values) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(values[0])), values.data(), GL_STATIC_DRAW);
}

template <class Values>
void attribute(GLuint location, const Values& values, int components, GLenum type = GL_FLOAT, std::size_t offset = 0) {
  if (values.empty()) return;
  upload(GL_ARRAY_BUFFER, values);
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
  const void* const start = reinterpret_cast<void*>(offset);
  glVertexAttribPointer(location, components, type, type == GL_UNSIGNED_BYTE, sizeof(values[0]), start);
}

void upload_node(const NodeData& node) {
  const MeshData& mesh = node.mesh.data();
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
  attribute(0, mesh.positions, 3);
  attribute(1, mesh.normals, 3);
  attribute(3, mesh.colors, 4, GL_UNSIGNED_BYTE);
  attribute(4, mesh.skin, 4, GL_UNSIGNED_SHORT);
  attribute(5, mesh.skin, 4, GL_FLOAT, offsetof(JointWeights, weights));
  for (GLuint column = 0; node.instances && column < 4; ++column) {
    attribute(6 + column, *node.instances, 4, GL_FLOAT, column * sizeof(Vec4));
    glVertexAttribDivisor(6 + column, 1);
  }
  if (const Texture& texture = node.look.map.texture) {
    attribute(2, mesh.uvs, 2);
    const Texture::Level top = texture.levels()[0];
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, top.width, top.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texture.texels().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  }
}

}  // namespace

struct Llvmpipe::State {
  const Stage& stage;
  std::vector<Color> pixels;
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
  std::vector<PlacedNode> nodes{};
  GLuint program = 0;
};

Llvmpipe::Llvmpipe(const Stage& stage, Size size)
    : state_(new State{stage, std::vector<Color>(size.width * size.height)}) {
  OSMesaMakeCurrent(state_->context, state_->pixels.data(), GL_UNSIGNED_BYTE, size.width, size.height);
  // Drawing into a framebuffer of its own spares the peer a copy of each frame.
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (const auto& [attachment, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, std::pair{GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}}) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  }
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);

  stage.scene.place(state_->nodes);
  const NodeData& node = *state_->nodes.back().data;  // Every drawn node of a stage has this one's mesh.
  upload_node(node);
  glUseProgram(state_->program = program_for(node, stage.lights.size()));
  std::vector<Vec4> lights;
  for (const Light& light : stage.lights) {
    const auto* lamp = std::get_if<PointLight>(&light);
    lights.push_back(lamp ? Vec4(lamp->position, lamp->intensity)
                          : Vec4(unit(std::get<DirectionalLight>(light).toward), 1));
  }
  glUniform4fv(glGetUniformLocation(state_->program, "lights"), static_cast<GLsizei>(lights.size()), &lights[0].x);
  const float fov = glm::radians(std::get<Perspective>(stage.camera.lens).fov_degrees);
  const Mat4 clip_from_world =
      glm::perspectiveFov<float>(fov, size.width, size.height, 0.1F, 100) * stage.camera.view_from_world();
  glUniformMatrix4fv(glGetUniformLocation(state_->program, "clip_from_world"), 1, GL_FALSE, &clip_from_world[0].x);
}

Llvmpipe::~Llvmpipe() { OSMesaDestroyContext(state_->context); }

void Llvmpipe::draw() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  std::vector<Mat4> skin;
  skin.reserve(state_->stage.joints.size());
  for (const Node& joint : state_->stage.joints) skin.push_back(joint.world_from_node().value());
  if (!skin.empty())
    glUniformMatrix4fv(glGetUniformLocation(state_->program, "skin"), static_cast<GLsizei>(skin.size()), GL_FALSE,
                       &skin[0][0].x);

  const GLint world_from_mesh = glGetUniformLocation(state_->program, "world_from_mesh");
  state_->stage.scene.place(state_->nodes);
  for (const PlacedNode& node : state_->nodes) {
    if (node.data->mesh.empty()) continue;
    glUniformMatrix4fv(world_from_mesh, 1, GL_FALSE, &node.world_from_node[0].x);
    const auto corners = static_cast<GLsizei>(node.data->mesh.data().corner_count());
    if (node.data->mesh.data().primitive == Primitive::points) {
      glDrawArrays(GL_POINTS, 0, corners);
    } else {
      glDrawElementsInstanced(GL_TRIANGLES, corners, GL_UNSIGNED_INT, nullptr,
                              node.data->instances ? static_cast<GLsizei>(node.data->instances->size()) : 1);
    }
  }
  glFinish();
}

std::size_t Llvmpipe::covered() const {
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  std::vector<Color> pixels(state_->pixels.size());
  glReadPixels(0, 0, viewport[2], viewport[3], GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return std::ranges::count_if(pixels, [](Color pixel) { return pixel.a != 0; });
}

}  // namespace bench
