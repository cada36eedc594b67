#include <diorama/formats/table.hpp>
#include <random>

#include "archive_writers.hpp"
#include "formats/archives/deflate.hpp"
#include "referring_models.hpp"

namespace diorama::test {
namespace {

using testing::Not;

std::string make_box_stl(std::string_view header = "") {
  const MeshData box = box_mesh();
  std::string bytes = std::string(header).append(80 - header.size(), ' ') + bytes_of(std::uint32_t{12});
  for (std::size_t i = 0; i < box.indices.size(); i += 3) {
    bytes += bytes_of(Vec3{0}, box.positions[box.indices[i]], box.positions[box.indices[i + 1]],
                      box.positions[box.indices[i + 2]], std::uint16_t{0});
  }
  return bytes;
}

TEST(Gzip, AnyFormatIsDetectedByContent) {
  for (const std::string& bytes :
       {make_box_stl(), sample("box-meshopt.glb"), sample("box.fbx"), sample("box-lib3mf.3mf")}) {
    const Model expected = loaded(bytes, "a");
    const Model model = loaded(make_gzip(bytes), "a");
    EXPECT_EQ(model.format, expected.format);
    EXPECT_EQ(measure(model).area, measure(expected).area);
  }
}

TEST(Gzip, TheInnerExtensionCountsAndReferencesAreBesideTheFile) {
  EXPECT_EQ(loaded(make_gzip("0 0 0 1 0 0 0 1 0\n"), "part.VERT.GZ").format, "vert");
  EXPECT_THAT(get_load_error(make_gzip("text"), "part.ply.gz"),
              AllOf(HasSubstr("part.ply.gz: "), HasSubstr("a .ply file")));
  const TemporaryDirectory directory;
  directory.write("a.png", two_pixel_png());
  EXPECT_TRUE(has_texture(load(directory.write("a.ply.gz", make_gzip(make_ply_with_texture("a.png")))).value()));
  const auto columns = read_table(directory.write("a.csv.gz", make_gzip("x,y,z\n1,2,3\n4,5,6\n")));
  EXPECT_THAT(columns.value().at(2).values, ElementsAre(3, 6));
}

TEST(Gzip, MembersAreConcatenatedAtAnyOffsets) {
  std::mt19937 random(1);
  const std::string bytes = make_box_stl();
  for (int round = 0; round < 20; ++round) {
    std::string members;
    for (std::size_t offset = 0, size = 0; offset < bytes.size(); offset += size) {
      size = random() % 400;
      members += make_gzip(bytes.substr(offset, size));
    }
    expect_box(loaded(members + make_gzip("") + std::string(round, '\0'), "a"));
  }
}

TEST(Gzip, TruncationAndCorruptionAreErrors) {
  std::string bytes = make_gzip(make_box_stl());
  for (std::size_t size = 3; size < bytes.size(); ++size)
    EXPECT_THAT(get_load_error(bytes.substr(0, size), "a"), HasSubstr("byte 0: the gzip member is truncated")) << size;
  EXPECT_THAT(get_load_error(bytes + bytes.substr(0, 30), "a"), HasSubstr(std::format("byte {}: ", bytes.size())));
  bytes[bytes.size() - 6] ^= 1;
  EXPECT_THAT(get_load_error(bytes, "a"), HasSubstr("corrupt"));
}

TEST(Gzip, OutputStopsAtTheLimit) {
  const std::string member = make_gzip(std::string(500'000, 'x'));
  const formats::Source source(std::string_view(member + member));
  EXPECT_EQ(formats::decompress_gzip(source, 1'000'000).size(), 1'000'000U);
  EXPECT_THAT([&] { formats::decompress_gzip(source, 999'999); },
              testing::Throws<formats::ParseError>(testing::Field(&formats::ParseError::kind, ErrorKind::limit)));
}

TEST(Containers, NestUpToALimit) {
  const std::string bytes =
      make_gzip(make_zip({{"source/a.zip", make_zip({{"a.stl.gz", make_gzip(make_box_stl())}})}}));
  expect_box(loaded(bytes, "a"));
  expect_over_limit(make_gzip(bytes), "nested");
}

TEST(Containers, ABinaryStlHeaderIsNotASignature) {
  for (const char* header : {"PK\3\4", "\x1f\x8b\x08"}) expect_box(loaded(make_box_stl(header), "a"));
}

TEST(Zip, ADownloadGivesItsModelWithItsTextures) {
  const Model model = loaded(make_zip({{"__MACOSX/Chair/source/._chair.obj", "resource fork"},
                                       {"Chair/source/._chair.obj", "resource fork"},
                                       {"Chair/", ""},
                                       {"Chair/license.txt", "1 2 3\n"},
                                       {"Chair/parts.csv", "1,2,3\n"},
                                       {"Chair/source/chair.OBJ", make_obj_with_library("Chair.mtl")},
                                       {"Chair/source/chair.mtl", "newmtl m\nmap_Kd ..\\skins\\a.png"},
                                       {"Chair/other/a.png", "not an image"},
                                       {"Chair/skins/a.png", two_pixel_png()}}),
                             "a.zip");
  EXPECT_EQ(model.format, "obj");
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_TRUE(has_texture(model));
}

TEST(Zip, EveryReaderResolvesReferencesInsideIt) {
  for (const ZipFiles& files : std::vector<ZipFiles>{
           {{"doc.kml", "<kml/>"},
            {"models/a.dae", make_collada_with_images("a/b.png")},
            {"models/a/b.png", two_pixel_png()}},
           {{"source/a.ply", make_ply_with_texture(R"(C:\work\b.png)")}, {"textures/b.png", two_pixel_png()}},
           {{"a/a.gltf", make_gltf_with_buffer("data/my%20a.bin")}, {"a/data/my a.bin", make_triangle_buffer()}},
           {{"a/a.lws", make_lws_with_object("b.off")}, {"a/b.off", std::string(triangle_off)}}}) {
    const Model model = loaded(make_zip(files), "a.kmz");
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(measure(model).area, 0.5);
    EXPECT_EQ(has_texture(model), files.back().first.ends_with(".png"));
  }
}

TEST(Zip, ReferencesNeverReachTheDisk) {
  const TemporaryDirectory directory;
  const std::string absolute = directory.write("a.bin", make_triangle_buffer());
  for (const std::string& uri : {absolute, std::string("a.bin"), std::string("../a.bin")}) {
    const auto model = load(directory.write("a.zip", make_zip({{"a.gltf", make_gltf_with_buffer(uri)}})),
                            {.asset_root = directory / "."});
    ASSERT_FALSE(model);
    EXPECT_THAT(model.error().message, HasSubstr("no such file in the zip archive"));
  }
}

TEST(Zip, CompressedAmfAndAZipped3mfAreRead) {
  const std::string amf = R"(<?xml version="1.0"?><amf unit="millimeter"><object id="1"><mesh><vertices>
      <vertex><coordinates><x>0</x><y>0</y><z>0</z></coordinates></vertex>
      <vertex><coordinates><x>1</x><y>0</y><z>0</z></coordinates></vertex>
      <vertex><coordinates><x>0</x><y>1</y><z>0</z></coordinates></vertex></vertices>
      <volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>)";
  for (const char* name : {"part.amf", "no extension"})
    EXPECT_EQ(measure(loaded(make_zip({{name, amf}}), "a.amf")).area, 0.5);
  expect_box(loaded(make_zip({{"files/box.3mf", sample("box-lib3mf.3mf")}, {"README.txt", "text"}}), "a.zip"));
}

TEST(Zip, WhatOtherWritersProduceIsRead) {
  for (const char* name : {"box-lib3mf.3mf", "box-streamed.zip", "box-bzip2.zip"})
    expect_box(loaded(sample(name), "a"));
  const Model model = loaded(sample("utf8-names.zip"), "a");
  EXPECT_TRUE(has_texture(model));
}

TEST(Zip, AnyChangeToAnEntrysDataIsDetected) {
  for (const char* name : {"box-streamed.zip", "box-bzip2.zip"}) {
    std::string bytes = sample(name);
    bytes[120] ^= 0x10;
    EXPECT_THAT(get_load_error(bytes, "a"), testing::ContainsRegex("is damaged in the archive|cannot be extracted"))
        << name;
  }
  std::string wrong_checksum = make_zip({{"a.stl", make_box_stl()}});
  wrong_checksum[14] ^= 1;
  EXPECT_THAT(get_load_error(wrong_checksum, "a"), HasSubstr("'a.stl' is damaged"));
}

TEST(Zip, ErrorsNameTheEntries) {
  EXPECT_THAT(get_load_error(make_zip({{"a/lid.stl", ""}, {"b/base.obj", ""}, {"notes.txt", ""}}), "a.zip"),
              AllOf(HasSubstr("2 models"), HasSubstr("'a/lid.stl', 'b/base.obj'"), Not(HasSubstr("notes"))));
  EXPECT_THAT(get_load_error(make_zip({{"a.txt", ""}, {"b\x1b.png", ""}}), "a.zip"),
              AllOf(HasSubstr("no file with the extension of a model"), HasSubstr("'a.txt'"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(get_load_error(make_zip({{"a/b.obj", "v 0 0 0\nf 1 2 3\n"}}), "a.zip"),
              HasSubstr("a.zip: 'a/b.obj': line 2: "));
  EXPECT_THAT(get_load_error(make_zip({{"a.step", "ISO-10303-21;"}, {"a.pdf", ""}}), "a.zip"), HasSubstr("STEP"));
  std::string encrypted = make_zip({{"a.stl", make_box_stl()}});
  encrypted[6] |= 1;
  EXPECT_THAT(get_load_error(encrypted, "a.zip"), HasSubstr("'a.stl' is encrypted"));
}

TEST(Zip, DeclaredSizesAreCheckedBeforeAllocation) {
  expect_over_limit(set_first_entry_size(make_zip({{"a.stl", make_box_stl()}}), 0xfffffff0), "unpacked bytes");
  const std::string buffer = make_zip({{"a.bin", make_triangle_buffer()}, {"a.gltf", make_gltf_with_buffer("a.bin")}});
  expect_over_limit(set_first_entry_size(buffer, 0xfffffff0), "unpacked bytes");
  EXPECT_THAT(get_load_error(set_first_entry_size(buffer, 0xe0000000), "a"), HasSubstr("'a.bin' is damaged"));
}

}  // namespace
}  // namespace diorama::test
