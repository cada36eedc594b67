// Plots of data.

#include <diorama/formats/table.hpp>
#include <format>
#include <numeric>
#include <random>

#include "plot/support.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// z = 3x + 4y, on unevenly spaced lines over 0 to 4 and 0 to 2, in no order.
std::string shuffled_grid() {
  std::vector<std::string> rows;
  for (const double x : {0.0, 0.5, 2.0, 4.0}) {
    for (const double y : {0.0, 1.5, 2.0}) rows.push_back(std::format("{},{},{}\n", x, y, 3 * x + 4 * y));
  }
  std::ranges::shuffle(rows, std::minstd_rand(1));
  return std::accumulate(rows.begin(), rows.end(), std::string());
}

TEST_F(Plot, RowsThatFormAGridInAnyOrderAreASurface) {
  write("grid.csv", shuffled_grid());
  EXPECT_NEAR(saved("grid.csv").area, 8 * std::sqrt(26), 1e-5);
  EXPECT_NEAR(saved("grid.csv --range x=1:3").area, 4 * std::sqrt(26), 1e-5);
  EXPECT_EQ(saved("grid.csv --as points").points, 12);
  EXPECT_EQ(out("- < grid.csv"), out("grid.csv"));
}

TEST_F(Plot, AMissingValueLeavesAHoleAndIsReported) {
  write("hole.csv", "x,y,z\n0,0,0\n1,0,0\n2,0,0\n0,1,0\n1,1,0\n2,1,NA\n");
  EXPECT_EQ(saved("hole.csv").area, 1.5);
  EXPECT_THAT(run("hole.csv").err, HasSubstr("left out 1 row with"));
}

TEST_F(Plot, RowsInSequenceAreAPathAndOthersArePoints) {
  std::vector<std::string> rows(200);
  for (int i = 0; i < 200; ++i) rows[i] = std::format("{} {} {}\n", std::cos(i / 5.0), std::sin(i / 5.0), i);
  write("helix.dat", std::accumulate(rows.begin(), rows.end(), std::string()));
  std::ranges::shuffle(rows, std::minstd_rand(1));
  write("cloud.dat", std::accumulate(rows.begin(), rows.end(), std::string()));
  EXPECT_EQ(saved("helix.dat").lines, 199);
  EXPECT_EQ(saved("cloud.dat", "a.ply").points, 200);
  EXPECT_EQ(saved("cloud.dat --as path").lines, 199);
  EXPECT_EQ(saved("cloud.dat --range z=0:49").points, 50);
  expect_refusal("cloud.dat --as surface", 1, "do not form a grid");
}

TEST_F(Plot, ColumnsAreChosenByNameOrNumber) {
  write("lab.csv", "Run 4\r\n\r\nSite;Time (s);Volts;Amps;Heat\r\nA;1,5;20;300;7\r\nB;2,5;10;400;9\r\n");
  for (const char* columns : {"amps,time,VOLTS", "4,2,3", "4:2:3", "'Amps, Time (s), 3, heat'"})
    EXPECT_EQ(saved(std::format("lab.csv --columns {}", columns)).bounds.max, glm::dvec3(400, 2.5, 20)) << columns;
  EXPECT_THAT(out("lab.csv"), testing::AllOf(HasSubstr("Time (s)"), HasSubstr("Volts"), HasSubstr("Amps")));
  EXPECT_THAT(out("lab.csv --columns 2,3,4,5 --color 256"), HasSubstr("Heat"));
  expect_refusal("lab.csv --columns 2,3,ohms", 2, "'ohms'; there are 2 Time (s), 3 Volts, 4 Amps, 5 Heat");
  expect_refusal("lab.csv --columns 2,3", 2, "takes three");

  const auto columns = read_table(folder / "lab.csv", {"heat"});
  EXPECT_EQ(columns->at(0).name, "Heat");
  EXPECT_THAT(columns->at(0).values, ElementsAre(7, 9));
}

TEST_F(Plot, IdsAndTimeStampsAreNotAxes) {
  for (const char* header : {"id,a,b,c", "timestamp,a,b,c", "t,x,y,z", ",a,b,c"}) {
    write("log.csv", std::format("{}\n70,1,2,3\n90,4,5,6\n", header));
    EXPECT_EQ(saved("log.csv").bounds.max, glm::dvec3(4, 5, 6)) << header;
  }
  write("log.txt", "0.0 5 6.5 7.5\n0.1 1 2.5 3\n0.2 3 1.5 4\n0.3 2 2 2\n");
  expect_refusal("log.txt", 1, "--columns 2,3,4");
}

TEST_F(Plot, AMatrixIsASurface) {
  for (const char* corner : {"", "y\\x"}) {
    write("sheet.csv", std::format("{},0,1,4\n2,8,11,20\n1,4,7,16\n0,0,3,12\n", corner));
    EXPECT_NEAR(saved("sheet.csv").area, 8 * std::sqrt(26), 1e-5) << corner;
  }
  std::string bare;
  for (int y = 0; y <= 2; ++y) {
    for (int x = 0; x <= 20; ++x) bare += std::format("{}{}", 3 * x + 4 * y, x < 20 ? ' ' : '\n');
  }
  write("bare.txt", bare);
  EXPECT_NEAR(saved("bare.txt").area, 40 * std::sqrt(26), 1e-5);
  EXPECT_EQ(saved("bare.txt --columns 1,2,3").points, 3);
}

TEST_F(Plot, ASpreadsheetsHabitsDoNotChangeItsRows) {
  write("sheet.csv",
        "Note,\"Width\n(m)\",b,c\n\"two\n\"\"lines\"\"\",−1.5,2,3\n5\" "
        "pipe,4,5,6\n12A,#DIV/0!,0,0\n6\",7,8,9\nTotal,9.5,15,18\n");
  const auto columns = read_table(folder / "sheet.csv");
  ASSERT_TRUE(columns) << columns.error().message;
  EXPECT_EQ(columns->at(0).name, "Width (m)");
  EXPECT_THAT(columns->at(0).values, ElementsAre(-1.5, 4, testing::IsNan(), 7));
}

TEST_F(Plot, FormattedNumbersAreRefusedAndNotPassedOver) {
  for (const char* cell : {"1.5 m", "12%", "$4", "1,200.5", "1 200"}) {
    for (const char* more : {"", ";7"}) {
      write("units.csv", std::format("a;b;c;d\n{0};2;3{1}\n{0};4;5{1}\n", cell, more));
      expect_refusal("units.csv", 1, std::format("line 2: '{}' is not a number; save numbers without", cell));
    }
  }
}

TEST_F(Plot, ABadTableIsRefusedWithItsPlace) {
  write("bad.csv", "x,y,z\n1,2,3\n\n4,five,6\n7,8,9\n");
  expect_refusal("bad.csv", 1, "bad.csv: line 4: 'five' is not a number");
  expect_refusal("absent.csv", 1, "absent.csv");
  expect_refusal("- < /dev/null", 1, "standard input");
}

TEST_F(Plot, NamesStayTextAndAFileDoesNotHideAFormula) {
  write("odd.csv", "a\x1b[2J,b,c\n1,2,3\n4,6,5\n");
  EXPECT_THAT(out("odd.csv"), testing::Not(HasSubstr("\x1b")));
  const std::string slope = out("x");
  write("x", shuffled_grid());
  EXPECT_EQ(out("x"), slope);
  EXPECT_NE(out("./x"), slope);
}

}  // namespace
}  // namespace diorama::test
