#include "terminal/input.hpp"

#include <algorithm>
#include <array>
#include <diorama/base/text.hpp>

#include "terminal/tokens.hpp"

namespace diorama {
namespace {

void add_mouse(std::string_view sequence, std::vector<Event>& events) {
  constexpr int modifiers = 4 | 8 | 16, moved = 32, wheel = 64;
  using Action = MouseEvent::Action;
  const auto [code, column, row] = parameters_of(sequence);
  const int button = code & ~(modifiers | moved);
  MouseEvent event{.cell = {column - 1, row - 1}, .modified = (code & modifiers) != 0};
  if (button == wheel || button == wheel + 1) {
    event.action = button == wheel ? Action::wheel_up : Action::wheel_down;
  } else if (button <= 2) {
    event.button = static_cast<MouseEvent::Button>(button);
    event.action = (code & moved) != 0 ? Action::drag : Action::press;
    if (sequence.back() == 'm') event.action = Action::release;
  } else {
    return;
  }
  events.emplace_back(event);
}

void add_special_key(std::string_view sequence, std::vector<Event>& events) {
  constexpr std::array<char32_t, 6> lettered{key::up, key::down, key::right, key::left, key::home, key::end};
  constexpr std::array<char32_t, 9> numbered{0,         key::home, 0, 0, key::end, key::page_up, key::page_down,
                                             key::home, key::end};
  const auto values = parameters_of(sequence);
  char32_t code = 0;
  if (const std::size_t i = std::string_view("ABCDHF").find(sequence.back()); i < lettered.size()) code = lettered[i];
  if (sequence.back() == '~' && values[0] < std::ssize(numbered)) code = numbered[values[0]];
  if (code != 0) events.emplace_back(KeyEvent{code, values[1] > 1});
}

}  // namespace

int InputParser::feed(std::string_view bytes, std::vector<Event>& events) {
  held_ += bytes;
  int replies = 0;
  std::string_view rest = held_;
  for (std::size_t length = 0; !rest.empty() && (length = token_length(rest)) > 0; rest.remove_prefix(length)) {
    std::string_view token = rest.substr(0, length);
    if (token[0] != '\x1b' || length == 1) {
      events.emplace_back(KeyEvent{take_code_point(token)});
    } else if (token.starts_with("\x1b[?")) {
      replies += static_cast<int>(token.back() == 'c');
    } else if (token.starts_with("\x1b[<")) {
      if (token.back() == 'M' || token.back() == 'm') add_mouse(token, events);
    } else if (length > 2) {
      add_special_key(token, events);
    }
  }
  held_.erase(0, held_.size() - rest.size());
  return replies;
}

void InputParser::release_escape(std::vector<Event>& events) {
  held_.clear();
  events.emplace_back(KeyEvent{key::escape});
}

}  // namespace diorama
