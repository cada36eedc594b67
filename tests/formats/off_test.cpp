#include "support.hpp"

namespace diorama::test {
namespace {

std::string off(std::string header, std::string_view after_vertex = "", std::string_view after_face = "") {
  for (const Vec3& p : box_corners) header += std::format("{} {} {} {}\n", p.x, p.y, p.z, after_vertex);
  for (const auto [a, b, c, d] : box_quads) header += std::format("4 {} {} {} {} {}\n", a, b, c, d, after_face);
  return header;
}

TEST(Off, ReadsItsUsualVariants) {
  for (const std::string& file :
       {off("OFF\n8 6 12\n"), off("# a box\r\nOFF 8 6 0\r\n\r\n"), off("OFF8 6 0\n"), off("8 6 12\n"),
        off("A box\noff\n8 6\n"), off("NOFF\n8 6 0\n", "0 0 1"), off("4OFF\n8 6 0\n", "1"), off("nOFF\n3\n8 6 0\n"),
        off("STOFF\n8 6 0\n", "0 1", "7")}) {
    SCOPED_TRACE(file);
    expect_box(loaded(file, "a.off"));
  }
}

TEST(Off, ReadsColoursOfVerticesAndFaces) {
  for (const std::string& file : {off("COFF\n8 6 0\n", "255 51 0 255"), off("CNOFF\n8 6 0\n", "0 0 1 1 0.2 0 1"),
                                  off("OFF\n8 6 0\n", "", "255 51 0"), off("OFF\n8 6 0\n", "", "1 0.2 0 1")}) {
    const Model model = loaded(file, "-");
    EXPECT_THAT(parts(model)[0]->mesh.data().colors, AllOf(testing::Not(IsEmpty()), testing::Each(Color{0xff3300})));
  }
}

TEST(Off, ErrorsNameTheirLine) {
  EXPECT_THAT(get_load_error(off("OFF\n8 7 0\n"), "a"), HasSubstr("line 16: the file ends after 14 of the 15"));
  EXPECT_THAT(get_load_error(off("OFF\n8 7 0\n") + "3 0 1 8\n", "a"), HasSubstr("line 17: index 8"));
  EXPECT_THAT(get_load_error(off("OFF\n4000000000 6 0\n"), "a"), HasSubstr("line 2: the header promises"));
}

}  // namespace
}  // namespace diorama::test
