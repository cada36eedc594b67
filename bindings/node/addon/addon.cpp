// What JavaScript sees of the engine. src/addon.ts gives the types.

#include <diorama/render/renderer.hpp>
#include <diorama/runtime/loop.hpp>

#include "camera.hpp"
#include "geometry.hpp"
#include "lights.hpp"
#include "options.hpp"
#include "output.hpp"
#include "stage.hpp"
#include "texture.hpp"

namespace diorama::node {
namespace {

const char* name_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_options: return "invalidOptions";
    case ErrorKind::invalid_viewport: return "invalidViewport";
    case ErrorKind::invalid_mesh: return "invalidMesh";
    case ErrorKind::invalid_scene: return "invalidScene";
    case ErrorKind::unsupported_terminal: return "unsupportedTerminal";
    case ErrorKind::limit: return "limit";
    default: return "renderFailed";
  }
}

/// Node makes one for each thread that loads the addon.
class Addon : public Napi::Addon<Addon> {
 public:
  Addon(Napi::Env env, Napi::Object exports) {
    auto names = Napi::Array::New(env);
    for (const ModeInfo& mode : modes) {
      if (!mode.pixels) names[names.Length()] = std::string(mode.name);
    }
    DefineAddon(exports, {InstanceValue("modes", names), method<&Addon::check_terminal>("checkTerminal"),
                          method<&Addon::add_mesh>("addMesh"), method<&Addon::remove_mesh>("removeMesh"),
                          method<&Addon::add_texture>("addTexture"), method<&Addon::remove_texture>("removeTexture"),
                          method<&Addon::held>("held"), method<&Addon::render_text>("renderText"),
                          method<&Addon::render_cells>("renderCells")});
  }

 private:
  using Call = const Napi::CallbackInfo&;
  using Method = Napi::Value (Addon::*)(Call);

  template <Method Work>
  static PropertyDescriptor method(const char* name) {
    return InstanceMethod(name, &Addon::guarded<Work>);
  }

  template <Method Work>
  Napi::Value guarded(Call call) {
    try {
      return (this->*Work)(call);
    } catch (const Failure& failure) {
      const auto error = Napi::Error::New(call.Env(), failure.error.message);
      error.Set("kind", name_of(failure.error.kind));
      throw Napi::Error(error);
    }
  }

  Napi::Value check_terminal(Call call) {
    RenderOptions options = read_options(call[0].As<Napi::Object>(), std::nullopt);
    const ColorDepth colors = read<bool>(call[2]) ? ColorDepth::truecolor : ColorDepth::ansi256;
    checked(fit_to({.unicode = read<bool>(call[1]), .colors = colors}, options));
    return {};
  }

  Napi::Value add_mesh(Call call) {
    return Napi::Value::From(call.Env(), stage_.meshes.add(read_mesh(call[0].As<Napi::Object>())));
  }

  Napi::Value remove_mesh(Call call) {
    stage_.meshes.remove(read<std::size_t>(call[0]));
    return {};
  }

  Napi::Value add_texture(Call call) {
    return Napi::Value::From(call.Env(), stage_.textures.add(read_texture(call[0].As<Napi::Object>())));
  }

  Napi::Value remove_texture(Call call) {
    stage_.textures.remove(read<std::size_t>(call[0]));
    return {};
  }

  Napi::Value held(Call call) {
    auto counts = Napi::Object::New(call.Env());
    counts["meshes"] = stage_.meshes.size();
    counts["textures"] = stage_.textures.size();
    return counts;
  }

  /// The arguments are a `Snapshot` and `Settings`.
  Picture& render(Call call) {
    const auto snapshot = call[0].As<Napi::Object>();
    const auto settings = call[1].As<Napi::Object>();
    std::optional<std::vector<Light>> lights;
    if (const auto sources = optional_field<Napi::Value>(snapshot, "lights")) {
      lights.emplace();
      for (const auto& source : read_all<Napi::Object>(*sources)) lights->push_back(read_light(source));
    }
    RenderOptions options = read_options(settings, std::move(lights));
    const bool own_aspect = optional_field<std::string>(settings, "fit") == "camera";
    const Camera camera = read_camera(field<Napi::Object>(snapshot, "camera"),
                                      own_aspect ? std::nullopt : std::optional(viewport_aspect(options)));

    const std::unique_ptr<Stage, decltype([](Stage* stage) { stage->clear(); })> cleared_at_the_end(&stage_);
    const Scene& scene = stage_.set(snapshot, options);
    options.color = 0xffffff;
    return *checked(renderer_.render(scene, camera, options));
  }

  Napi::Value render_text(Call call) {
    Picture& picture = render(call);
    return to_text(call.Env(), picture.frame(), picture.encoder().colors());
  }

  Napi::Value render_cells(Call call) { return to_packed_frame(call.Env(), render(call).frame()); }

  Stage stage_;
  Renderer renderer_;
};

}  // namespace
}  // namespace diorama::node

using diorama::node::Addon;
NODE_API_ADDON(Addon)
