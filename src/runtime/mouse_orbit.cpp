#include <diorama/motion/orbit.hpp>
#include <diorama/runtime/mouse_orbit.hpp>
#include <utility>

namespace diorama {

void MouseOrbit::handle(const MouseEvent& event, const RenderOptions& options, Camera& camera) {
  constexpr float wheel_step = 1.15F;
  using Action = MouseEvent::Action;
  switch (event.action) {
    case Action::wheel_up: return zoom(camera, wheel_step);
    case Action::wheel_down: return zoom(camera, 1 / wheel_step);
    case Action::release: return last_.reset();
    case Action::press: last_ = event.cell; return;
    case Action::drag: break;
  }
  if (!last_) return;
  // In heights of the view, so that the model follows the pointer.
  const Vec2 shift = Vec2(event.cell.x - last_->x, event.cell.y - last_->y) /
                     Vec2(options.size.width, options.size.height) * Vec2(viewport_aspect(options), 1);
  last_ = event.cell;
  if (event.button == MouseEvent::Button::left && !event.modified) {
    orbit(camera, -shift.x * pi, shift.y * pi);
  } else {
    pan(camera, {-shift.x, shift.y});
  }
}

int Clicks::handle(const MouseEvent& event, std::chrono::duration<double> now) {
  constexpr std::chrono::milliseconds double_click_time{400};
  const bool is_left = event.button == MouseEvent::Button::left && !event.modified;
  if (event.action == MouseEvent::Action::press && is_left) pressed_ = event.cell;
  if (pressed_ != event.cell) pressed_.reset();
  if (event.action != MouseEvent::Action::release || !std::exchange(pressed_, std::nullopt)) return 0;

  const bool is_second = clicked_ == event.cell && now - clicked_at_ < double_click_time;
  clicked_ = is_second ? std::nullopt : std::optional(event.cell);
  clicked_at_ = now;
  return is_second ? 2 : 1;
}

}  // namespace diorama
