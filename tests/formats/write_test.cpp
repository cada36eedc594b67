#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>
#include <diorama/formats/write.hpp>
#include <random>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include "support.hpp"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, ReplacesAFileAndKeepsItsPermissions) {
  const TemporaryDirectory directory;
  const fs::path path = directory.write("a.txt", "the earlier text");
  fs::permissions(path, fs::perms{0640});
  ASSERT_TRUE(write_file(path, "new"));
  EXPECT_EQ(contents(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms{0640});
}

TEST(WriteFile, AFailureLeavesTheEarlierFileAndNothingElse) {
  const TemporaryDirectory directory;
  const fs::path path = directory.write("a.txt", "earlier");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{4, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const auto written = write_file(path, "more than fits");
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  ASSERT_FALSE(written);
  EXPECT_THAT(written.error().message, HasSubstr("a.txt: File too large"));
  EXPECT_EQ(contents(path), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(directory / "."), {}), 1);
  EXPECT_THAT(write_file(directory / "no/such.txt", "").error().message, HasSubstr("No such file"));
}

TEST(WriteFile, FollowsLinks) {
  const TemporaryDirectory directory;
  fs::create_symlink("target.txt", directory / "link.txt");
  for (const char* text : {"made", "replaced"}) {
    ASSERT_TRUE(write_file(directory / "link.txt", text));
    EXPECT_EQ(contents(directory / "target.txt"), text);
  }
  EXPECT_TRUE(fs::is_symlink(directory / "link.txt"));
}

TEST(WriteFile, WritesIntoPipesAndOpenDescriptors) {
  const TemporaryDirectory directory;
  ASSERT_EQ(mkfifo((directory / "pipe").c_str(), 0600), 0);
  const int reader = open((directory / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_TRUE(write_file(directory / "pipe", "abc"));
  std::array<char, 8> got{};
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  close(reader);

  const int log = open(directory.write("log", "first ").c_str(), O_WRONLY | O_APPEND);
  ASSERT_TRUE(write_file(std::format("/dev/fd/{}", log), "second"));
  close(log);
  EXPECT_EQ(contents(directory / "log"), "first second");
}

TEST(Png, AnotherDecoderReadsTheSamePixels) {
  std::mt19937 random(1);
  Image image{37, 21, Array<Color>(37 * 21)};
  for (Color& pixel : image.pixels) pixel = std::bit_cast<Color>(static_cast<std::uint32_t>(random()));
  const std::string png = encode_png(image).value();
  int width = 0;
  int height = 0;
  stbi_uc* const pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                                static_cast<int>(png.size()), &width, &height, nullptr, 4);
  ASSERT_EQ(std::pair(width, height), std::pair(37, 21));
  EXPECT_EQ(std::memcmp(pixels, image.pixels.data(), 4 * image.pixels.size()), 0);
  stbi_image_free(pixels);
  EXPECT_FALSE(encode_png({2, 2, {}}));
}

}  // namespace
}  // namespace diorama::test
