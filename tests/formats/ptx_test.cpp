#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view identity_transform = "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n";

std::string make_ptx_scan(int column_count, int row_count, std::string_view transform, std::string_view points) {
  return std::format("{}\n{}\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n{}{}", column_count, row_count, transform, points);
}

TEST(Ptx, EachScanHasItsOwnTransform) {
  // A quarter turn about z maps x to y.
  const std::string text = make_ptx_scan(1, 2, "0 1 0 0\n-1 0 0 0\n0 0 1 0\n100 200 10 1\n", "1 2 3 0.5\n0 0 0 0.5\n") +
                           make_ptx_scan(0, 0, identity_transform, "") +
                           make_ptx_scan(2, 1, identity_transform, "0 0 0 0.5 0 0 0\n101 205 14 0.5 255 51 0\n");
  for (const char* name : {"a.ptx", "a.pts", "-"}) {
    const Model model = loaded(text, name);
    EXPECT_EQ(model.format, "ptx");
    EXPECT_EQ(model.up, axis::z);
    EXPECT_EQ(measure(model).points, 2U);
    EXPECT_EQ(measure(model).bounds.min, glm::dvec3(98, 201, 13));
    EXPECT_EQ(measure(model).bounds.max, glm::dvec3(101, 205, 14));
    EXPECT_THAT(parts(model)[0]->mesh.data().colors, ElementsAre(Color{0xcccccc}, Color{0xff3300}));
  }
}

TEST(Ptx, ScansSpanTheChunksOfALargeFile) {
  std::string points, text;
  for (int i = 0; i < 100; ++i) points += i % 2 == 0 ? "0 0 0 0.5\n" : "1.001 2 3 0.5\n";
  for (int scan = 0; scan < 400; ++scan)
    text += make_ptx_scan(10, 10, std::format("1 0 0 0\n0 1 0 0\n0 0 1 0\n{} 6000000 0 1\n", 500'000 + scan), points);
  const Measures measures = measure(loaded(text, "a.ptx"));
  EXPECT_EQ(measures.points, 400U * 50);
  EXPECT_LT(glm::distance(measures.bounds.max, {500'400.001, 6'000'002, 3}), 1e-6);
}

TEST(Ptx, ErrorsNameTheLine) {
  const std::string scan = make_ptx_scan(1, 3, identity_transform, "1 2 3 0.5\n4 5 6 0.5\n");
  EXPECT_THAT(get_load_error(scan, "a.ptx"), HasSubstr("line 12: the file ends after 2 of the 3 points of scan 1"));
  EXPECT_THAT(get_load_error(scan + scan, "a.ptx"), HasSubstr("line 13: expected point 3 of the 3 of scan 1"));
  EXPECT_THAT(get_load_error(scan + "7 8 9 0.5\n1 1 1 0.5\n", "a.ptx"),
              HasSubstr("line 14: expected 1 number on header line 1 of scan 2"));
  EXPECT_THAT(get_load_error("2\n2\n0 0 0\n", "a.ptx"), HasSubstr("ends in the header of scan 1"));
  EXPECT_THAT(get_load_error("2\n-2\n", "a.ptx"), HasSubstr("line 2: -2 is not a valid row count"));
}

}  // namespace
}  // namespace diorama::test
