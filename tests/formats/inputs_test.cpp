#include <simdjson.h>

#include "app/info.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

const std::filesystem::path inputs = FORMATS_TEST_DIR "/inputs";

void expect_figures(simdjson::dom::object expected, const Model& model) {
  simdjson::dom::parser parser;
  const simdjson::dom::element info = parser.parse(app::describe_json(model));
  for (const auto [key, value] : expected) {
    if (key == "warns") {
      EXPECT_GT(info["warnings"].get_array().size(), 0U);
    } else if (key == "min" || key == "max") {
      for (int axis = 0; axis < 3; ++axis) EXPECT_EQ(double(info["bounds"][key].at(axis)), double(value.at(axis)));
    } else {
      EXPECT_DOUBLE_EQ(double(info[key]), double(value)) << key;
    }
  }
}

TEST(AwkwardFiles, GiveTheirExpectedAnswers) {
  simdjson::dom::parser parser;
  for (const auto [name, expected] : parser.load(inputs / "expected.json").get_object()) {
    SCOPED_TRACE(name);
    const auto model = load(inputs / name);
    if (simdjson::dom::array words; expected["error"].get(words) == simdjson::SUCCESS) {
      ASSERT_FALSE(model);
      for (const auto word : words) EXPECT_THAT(model.error().message, HasSubstr(std::string(word)));
    } else {
      ASSERT_TRUE(model) << model.error().message;
      expect_figures(expected, *model);
    }
  }
}

TEST(Load, NamesAFileThatCannotBeOpened) {
  const auto missing = load(inputs / "absent.obj");
  ASSERT_FALSE(missing);
  EXPECT_EQ(missing.error().kind, ErrorKind::io);
  EXPECT_THAT(missing.error().message, HasSubstr("absent.obj: No such file"));
  EXPECT_THAT(load(inputs).error().message, HasSubstr("directory"));
  EXPECT_THAT(load("/dev/null").error().message, HasSubstr("device"));
}

TEST(Load, ReadsAPipe) {
  const std::string bytes = contents(inputs / "solid-header.stl");
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], bytes.data(), bytes.size()), std::ssize(bytes));
  close(ends[1]);
  const int saved = dup(STDIN_FILENO);
  dup2(ends[0], STDIN_FILENO);
  const auto model = load("-");
  dup2(saved, STDIN_FILENO);
  close(saved);
  close(ends[0]);
  expect_box(model.value());
}

TEST(Info, DescribesAModelForPeople) {
  EXPECT_EQ(app::describe(load(inputs / "far-away.obj").value()),
            "Format      obj\n"
            "Triangles   12\n"
            "Size        0.25 x 0.375 x 0.5\n"
            "From        5000000, 4000000, 0\n"
            "To          5000000.25, 4000000.375, 0.5\n"
            "Area        0.8125\n"
            "Volume      0.046875\n"
            "Watertight  yes\n");
  EXPECT_THAT(app::describe(load(inputs / "concave-continued.obj").value()), HasSubstr("no: 8 open edges"));
}

TEST(Info, JsonHasRoundNumbersWithoutAnExponent) {
  EXPECT_THAT(app::describe_json(load(inputs / "far-away.obj").value()), HasSubstr(R"("min": [5000000, 4000000, 0])"));
}

TEST(Info, NamesFromAFileStayText) {
  const Model model = loaded("mtllib x\x1b[2J\"\\\xff.mtl\np 1\nv 0 0 0\n", "a.obj");
  simdjson::dom::parser parser;
  const std::string warning(parser.parse(app::describe_json(model))["warnings"].at(0));
  EXPECT_THAT(warning, HasSubstr("\uFFFD[2J\"\\\uFFFD.mtl"));
  EXPECT_THAT(get_load_error("v 0 0 \x7f\xc2\x9b", "\x1b.obj"),
              AllOf(HasSubstr("\uFFFD.obj"), HasSubstr("'\uFFFD\uFFFD'")));
}

}  // namespace
}  // namespace diorama::test
