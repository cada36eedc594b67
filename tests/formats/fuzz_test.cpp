#include "fuzz/targets.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST(FuzzCorpus, EveryInputLoadsOrIsRefusedCleanly) {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(FORMATS_TEST_DIR "/../../fuzz/corpus")) {
    if (entry.is_directory() || entry.path().filename() == ".gitattributes") continue;
    const std::string extension = entry.path().parent_path().filename();
    EXPECT_EQ(fuzz::try_reader(extension, contents(entry.path())), std::nullopt) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 8U);
}

}  // namespace
}  // namespace diorama::test
