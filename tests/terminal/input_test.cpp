#include "terminal/input.hpp"

#include <gtest/gtest.h>

#include <random>

namespace diorama {
namespace {

using Action = MouseEvent::Action;
using Button = MouseEvent::Button;

TEST(Input, KeysMiceAndRepliesAreReadHoweverTheyAreSplit) {
  const std::string bytes =
      "aé\x1b[A\x1bOD\x1b[1;2C\x1b[5~\x1b[?62;4c\x1b[<0;3;4M\x1b[<34;300;4M\x1b[<0;3;4m\x1b[<69;1;1M\x1b[15~q";
  const std::vector<Event> expected{KeyEvent{U'a'},
                                    KeyEvent{U'é'},
                                    KeyEvent{key::up},
                                    KeyEvent{key::left},
                                    KeyEvent{key::right, true},
                                    KeyEvent{key::page_up},
                                    MouseEvent{Action::press, Button::left, {2, 3}},
                                    MouseEvent{Action::drag, Button::right, {299, 3}},
                                    MouseEvent{Action::release, Button::left, {2, 3}},
                                    MouseEvent{Action::wheel_down, Button::left, {0, 0}, true},
                                    KeyEvent{U'q'}};
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    InputParser parser;
    std::vector<Event> events;
    int replies = 0;
    for (std::size_t i = 0; i < bytes.size(); i += piece)
      replies += parser.feed(std::string_view(bytes).substr(i, piece), events);
    EXPECT_EQ(events, expected) << piece;
    EXPECT_EQ(replies, 1);
  }
}

TEST(Input, ALoneEscapeIsAKeyOnlyOnceNothingFollows) {
  InputParser parser;
  std::vector<Event> events;
  parser.feed("\x1b", events);
  EXPECT_TRUE(events.empty() && parser.holds_escape());
  parser.release_escape(events);
  EXPECT_EQ(events, std::vector<Event>{KeyEvent{key::escape}});
}

TEST(Input, NoiseNeverSwallowsTheKeysAfterIt) {
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    std::string noise;
    for (int i = 0; i < 40; ++i) noise += std::string_view("\x1b\x1b[[<;99M~O\xe2\x80\xff")[random() % 14];
    InputParser parser;
    std::vector<Event> events;
    parser.feed(noise + "qq", events);
    ASSERT_EQ(events.back(), Event{KeyEvent{U'q'}});
  }
}

}  // namespace
}  // namespace diorama
