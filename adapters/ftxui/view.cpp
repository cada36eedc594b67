#include <diorama/adapters/ftxui.hpp>
#include <diorama/runtime/mouse_orbit.hpp>
#include <diorama/runtime/redraws.hpp>
#include <ftxui/component/event.hpp>
#include <ftxui/dom/node.hpp>
#include <ftxui/screen/terminal.hpp>
#include <thread>

namespace diorama {
namespace {

void paint(const Frame& frame, const ftxui::Box& box, ftxui::Screen& screen) {
  const auto apply = [](Color color, ftxui::Color& to) {
    if (color.a != 0) to = ftxui::Color::RGB(color.r, color.g, color.b);
  };
  for (int y = 0; y < std::min(frame.size().height, box.y_max - box.y_min + 1); ++y) {
    for (int x = 0; x < std::min(frame.size().width, box.x_max - box.x_min + 1); ++x) {
      const Cell& cell = frame.row(y)[x];
      ftxui::Pixel& pixel = screen.PixelAt(box.x_min + x, box.y_min + y);
      pixel.character.clear();
      frame.append_glyph(pixel.character, cell.glyph);
      apply(cell.foreground, pixel.foreground_color);
      apply(cell.background, pixel.background_color);
    }
  }
}

/// An element that is painted once its box is known.
class Canvas final : public ftxui::Node {
 public:
  using Paint = std::function<void(const ftxui::Box&, ftxui::Screen&)>;

  Canvas(Size least, Paint paint) : least_(least), paint_(std::move(paint)) {}

  void ComputeRequirement() override {
    requirement_.min_x = least_.width;
    requirement_.min_y = least_.height;
  }
  void Render(ftxui::Screen& screen) override { paint_(box_, screen); }

 private:
  Size least_;
  Paint paint_;
};

/// FTXUI has its own view of the terminal's colours, and it is FTXUI that writes them.
Capabilities ftxui_capabilities() {
  Capabilities found = Capabilities::from_environment();
  if (found.colors != ColorDepth::none) found.colors = static_cast<ColorDepth>(ftxui::Terminal::ColorSupport());
  found.graphics = {};
  found.cell_aspect = window_of(1).cell_aspect;
  return found;
}

std::optional<MouseEvent> translate(const ftxui::Mouse& mouse) {
  using Action = MouseEvent::Action;
  MouseEvent event{.cell = {mouse.x, mouse.y}, .modified = mouse.shift || mouse.meta || mouse.control};
  if (mouse.button == ftxui::Mouse::WheelUp || mouse.button == ftxui::Mouse::WheelDown) {
    event.action = mouse.button == ftxui::Mouse::WheelUp ? Action::wheel_up : Action::wheel_down;
    return event;
  }
  if (mouse.button > ftxui::Mouse::Right) return std::nullopt;
  event.button = static_cast<MouseEvent::Button>(mouse.button);
  event.action = mouse.motion == ftxui::Mouse::Pressed ? Action::press : Action::drag;
  if (mouse.motion == ftxui::Mouse::Released) event.action = Action::release;
  return event;
}

class View final : public ftxui::ComponentBase, public std::enable_shared_from_this<View> {
 public:
  View(ftxui::ScreenInteractive& screen, const Scene& scene, Camera& camera, ViewOptions options)
      : screen_(screen), scene_(scene), camera_(camera), options_(std::move(options)) {}

  ftxui::Element OnRender() override {
    const auto paint_self = [self = shared_from_this()](const ftxui::Box& box, ftxui::Screen& screen) {
      self->draw(box, screen);
    };
    return std::make_shared<Canvas>(Size{1, 1}, paint_self) | ftxui::flex;
  }

  bool OnEvent(ftxui::Event event) override {
    const auto pointer = options_.orbit && event.is_mouse() ? translate(event.mouse()) : std::nullopt;
    if (!pointer) return false;
    if (!captured_) {
      const bool starts = pointer->action != MouseEvent::Action::drag && pointer->action != MouseEvent::Action::release;
      if (starts && box_.Contain(pointer->cell.x, pointer->cell.y)) captured_ = CaptureMouse(event);
      if (!captured_) return false;
    }
    mouse_.handle(*pointer, shown_options_, camera_);
    if (!mouse_.dragging()) captured_.reset();
    return true;
  }

 private:
  /// The timer waits for each tick to be taken, so that a slow interface drops ticks instead of queueing them.
  /// A tick that is posted while no loop runs is lost, so it does not wait for ever.
  void start_timer() {
    timer_ = std::jthread(
        [this, self = weak_from_this(), interval = Seconds{1 / options_.fps}](const std::stop_token& stop) {
          for (Seconds next = clock_.now() + interval; clock_.sleep_until(next, stop), !stop.stop_requested();) {
            const Seconds now = clock_.now();
            next = std::max(next + interval, now);
            if (now.count() < posted_at_ + 1) continue;
            posted_at_ = now.count();
            screen_.Post([self] {
              if (const auto view = self.lock()) view->tick();
            });
          }
        });
  }

  void tick() {
    posted_at_ = -1;
    const double time = (clock_.now() - start_).count();
    const Tick now{time, time - last_tick_.time, last_tick_.index + 1};
    last_tick_ = now;
    if (options_.tick) options_.tick(now, options_.render);
    if (redraws_.is_due(scene_, camera_, options_.render, clock_.now())) screen_.PostEvent(ftxui::Event::Custom);
  }

  Result<Picture*> picture(Size size) {
    if (const auto paced = validate(Pace{options_.fps}); !paced) return fail(paced.error());
    if (!timer_.joinable()) start_timer();
    if (picture_ && size == shown_options_.size && !redraws_.is_due(scene_, camera_, options_.render, clock_.now()))
      return picture_;

    shown_options_ = options_.render;
    redraws_.begin(scene_, camera_, shown_options_, clock_.now());
    shown_options_.size = size;
    picture_ = nullptr;
    return fit_to(capabilities_, shown_options_)
        .and_then([&] { return renderer_.render(scene_, camera_, shown_options_); })
        .transform([&](Picture* drawn) { return picture_ = drawn; });
  }

  void draw(const ftxui::Box& box, ftxui::Screen& screen) {
    box_ = box;
    if (box.IsEmpty()) return;
    const Size size{std::min(box.x_max - box.x_min + 1, Frame::max_side),
                    std::min(box.y_max - box.y_min + 1, Frame::max_side)};
    const auto drawn = picture(size);
    if (drawn) return paint((*drawn)->frame(), box, screen);
    Frame message({size.width, 1});
    message.draw_text({}, drawn.error().message);
    paint(message, box, screen);
    if (options_.on_error) options_.on_error(drawn.error());
  }

  ftxui::ScreenInteractive& screen_;
  const Scene& scene_;
  Camera& camera_;
  ViewOptions options_;
  Capabilities capabilities_ = ftxui_capabilities();

  Renderer renderer_;
  Picture* picture_ = nullptr;
  RenderOptions shown_options_;
  Redraws redraws_;

  ftxui::Box box_;
  MouseOrbit mouse_;
  ftxui::CapturedMouse captured_;

  SteadyClock clock_;
  Seconds start_ = clock_.now();
  Tick last_tick_{.index = -1};
  std::atomic<double> posted_at_ = -1;
  std::jthread timer_;
};

}  // namespace

ftxui::Component ftxui_view(ftxui::ScreenInteractive& screen, const Scene& scene, Camera& camera, ViewOptions options) {
  return std::make_shared<View>(screen, scene, camera, std::move(options));
}

ftxui::Element ftxui_element(Frame frame) {
  const Size size = frame.size();
  return std::make_shared<Canvas>(
      size, [frame = std::move(frame)](const ftxui::Box& box, ftxui::Screen& screen) { paint(frame, box, screen); });
}

}  // namespace diorama
