// Runs the command on each file of regressions/, whose README describes the keys of expected.json.

#include <simdjson.h>

#include <map>
#include <ranges>

#include "support/drawing.hpp"
#include "support/png.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

simdjson::dom::object get_expected_results() {
  static simdjson::dom::parser parser;
  static const simdjson::dom::object results = parser.load(REGRESSIONS "expected.json");
  return results;
}

std::vector<std::string> list_regression_files() {
  std::vector<std::string> paths;
  for (const auto [path, expected] : get_expected_results()) paths.emplace_back(path);
  return paths;
}

std::vector<std::string> to_strings(simdjson::dom::array array) {
  std::vector<std::string> strings;
  for (const std::string_view text : array) strings.emplace_back(text);
  return strings;
}

/// One of six hues, or gray if the saturation is under a quarter.
std::string classify_hue(Color color) {
  const int max = std::max({color.r, color.g, color.b}), min = std::min({color.r, color.g, color.b});
  if (4 * (max - min) <= max) return "gray";
  const auto is_high = [&](int channel) { return 2 * channel > max + min; };
  constexpr std::array names{"", "red", "green", "yellow", "blue", "magenta", "cyan"};
  return names.at((is_high(color.r) ? 1 : 0) + (is_high(color.g) ? 2 : 0) + (is_high(color.b) ? 4 : 0));
}

struct PictureStatistics {
  std::vector<std::string> hues;  ///< Those of over a tenth of the covered pixels, sorted.
  double coverage, aspect;        ///< Of the bounding rectangle of the covered pixels.
};

PictureStatistics compute_statistics(const Image& image) {
  std::map<std::string, int> hue_counts;
  Box bounds;
  int covered_count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a < 128) continue;
      ++covered_count;
      ++hue_counts[classify_hue(image.at(x, y))];
      bounds.add(Vec3(x, y, 0));
    }
  }
  const Vec3 size = bounds.size() + 1.0F;
  PictureStatistics statistics{{}, static_cast<float>(covered_count) / (size.x * size.y), size.x / size.y};
  for (const auto& [hue, count] : hue_counts) {
    if (10 * count > covered_count) statistics.hues.push_back(hue);
  }
  return statistics;
}

class RegressionFile : public testing::TestWithParam<std::string> {
 protected:
  static Outcome run_on_file(std::string_view command, std::string_view options) {
    return run_shell(std::format("'" COMMAND "' {} '" REGRESSIONS "{}' {}", command, GetParam(), options));
  }

  static Image render_png(std::string_view options = "") {
    const std::string path = std::format("{}diorama-regression-{}.png", testing::TempDir(), getpid());
    const Outcome outcome = run_on_file("view", std::format("{0} -o '{1}' && cat '{1}' && rm '{1}'", options, path));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return decode_png(outcome.out);
  }

  static void expect_error(const Outcome& outcome, const std::vector<std::string>& words) {
    EXPECT_EQ(outcome.status, 1);
    // The path holds words such as "thousands" too.
    std::string cause = outcome.err.substr(outcome.err.find(GetParam()) + GetParam().size());
    for (char& letter : cause) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    EXPECT_TRUE(std::ranges::any_of(words, [&](const std::string& word) { return cause.contains(word); })) << cause;
  }

  /// The default camera frames the whole clip, so both pictures are given the same one.
  static void expect_rest_pose_at_start(simdjson::dom::element bounds) {
    const auto get_corner = [&](const char* name) {
      return glm::dvec3(double(bounds[name].at(0)), double(bounds[name].at(1)), double(bounds[name].at(2)));
    };
    const glm::dvec3 target = (get_corner("min") + get_corner("max")) / 2.0;
    const glm::dvec3 eye = target + 2 * glm::distance(get_corner("min"), get_corner("max")) * glm::dvec3(0.5, 0.4, 1);
    const std::string camera = std::format("--pixels 160x120 --eye={},{},{} --target={},{},{}", eye.x, eye.y, eye.z,
                                           target.x, target.y, target.z);
    const Image start = render_png(camera + " --time 0"), rest = render_png(camera + " --animation none");
    EXPECT_GT(compute_statistics(rest).coverage, 0.5);
    for (const auto& [actual, expected] : std::views::zip(start.pixels, rest.pixels))
      ASSERT_THAT(actual, IsCloseTo(expected, 1));
  }
};

INSTANTIATE_TEST_SUITE_P(Exporters, RegressionFile, testing::ValuesIn(list_regression_files()),
                         [](const auto& each) { return each.param.substr(0, each.param.find('/')); });

TEST_P(RegressionFile, GivesItsExpectedResult) {
  const simdjson::dom::object expected = get_expected_results()[GetParam()];
  const auto has_key = [&](const char* key) { return expected[key].error() == simdjson::SUCCESS; };
  const Outcome outcome = run_on_file("info", "--json");
  if (has_key("error")) return expect_error(outcome, to_strings(expected["error"]));
  if (has_key("or_error") && outcome.status != 0) return expect_error(outcome, to_strings(expected["or_error"]));
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  simdjson::dom::parser parser;
  const simdjson::dom::element info = parser.parse(outcome.out);
  const double tolerance = has_key("tolerance") ? double(expected["tolerance"]) : 0.001;
  const bool needs_picture = has_key("hues") || has_key("coverage") || has_key("aspect");
  const PictureStatistics picture = needs_picture ? compute_statistics(render_png()) : PictureStatistics{};
  for (const auto [key, value] : expected) {
    SCOPED_TRACE(key);
    if (key == "min" || key == "max") {
      for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(double(info["bounds"][key].at(axis)), double(value.at(axis)), tolerance);
    } else if (key == "parts") {
      std::vector<std::string> names;
      for (const auto part : info["parts"]) names.emplace_back(part["name"]);
      EXPECT_EQ(names, to_strings(value));
    } else if (key == "hues") {
      EXPECT_EQ(picture.hues, to_strings(value));
    } else if (key == "coverage") {
      EXPECT_THAT(picture.coverage, testing::AllOf(testing::Ge(double(value.at(0))), testing::Le(double(value.at(1)))));
    } else if (key == "aspect") {
      EXPECT_GE(picture.aspect, double(value));
    } else if (key == "starts_at_rest") {
      expect_rest_pose_at_start(info["bounds"]);
    } else if (key == "unit") {
      EXPECT_EQ(std::string_view(info[key]), std::string_view(value));
    } else if (key != "trait" && key != "tolerance" && key != "or_error") {
      EXPECT_NEAR(double(info[key]), double(value), 0.001);
    }
  }
}

}  // namespace
}  // namespace diorama::test
