#include "prognosa/io/csv_reader.h"

#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

SourceTable parse(std::string_view text,
                  const ReadHints& hints = {.text_columns = {"id"}, .expected_columns = {"id", "time"}}) {
  SourceTable source;
  parse_csv(text, "t.csv", "t", hints, {[&](SourceTable whole) { source = std::move(whole); }, true});
  return source;
}

TEST(Csv, EveryWayOfSavingATableReadsAlike) {
  for (const char* text : {
           "id,time,site\n007,1.5,a b\n7,,c\n",
           "\xEF\xBB\xBFid,time,site\r\n007,1.5,a b\r\n7,NA,c",
           "id,time,site\r007,1.5,a b\r7,.,c\r",
           "id;time;site\n007;1,5;a b\n7;NULL;c\n",
           "sep=;\nid;time;site\n007;1.5;a b\n7;;c\n",
           "id\ttime\tsite\n007\t1,5\ta b\n7\t\tc\n",
           "id,time,site\n007,\"1,5\",a b\n7,,c\n",
           "Export of 2 patients,,\n\nid,time,site\n,,\n007, 1.5 , a b\n\n  \n7,,c\n\n",
           "\"\",\"id\",\"time\",\"site\"\n\"1\",\"007\",1.5,\"a b\"\n\"2\",\"7\",NA,\"c\"\n",
       }) {
    EXPECT_EQ(to_csv_text(parse(text).table), "id,time,site\n007,1.5,a b\n7,,c\n") << text;
  }
}

TEST(Csv, AnExpectedColumnMayBeSpeltWithSpaces) {
  EXPECT_THAT(parse("Patient ID,Lab Site\n", {.expected_columns = {"patient_id"}}).table.column_names(),
              ElementsAre("patient_id", "Lab Site"));
}

TEST(Csv, ARowOfAnyLengthIsRead) {
  for (const std::size_t length : {490, 498, 499, 500, 501, 502, 4090, 300'000}) {
    const std::string name(length, 'x');
    const SourceTable read = parse(fmt::format("id;time;{0}\r\n1;2,5;{0}\r\n", name));
    EXPECT_EQ(to_csv_text(read.table), fmt::format("id,time,{0}\n1,2.5,{0}\n", name));
  }
}

TEST(Csv, RowsKeepTheirLines) {
  EXPECT_THAT(parse("title\nid,time,note\n1,2,\"two\nlines\"\n\n \n2,3,x\n").lines, ElementsAre(3, 7));
}

TEST(Csv, ALongFileIsTheSameAcrossChunks) {
  constexpr Row rows = 30'000;
  std::string text = "id,time,late,note\n";
  for (Row row = 0; row < rows; ++row) {
    text += fmt::format("p{},{},{},\"a\n{}\"\n", row * 7919 % 20'000, row, row + 1 < rows ? "1" : "word", row % 3);
  }
  const SourceTable read = parse(text);
  ASSERT_EQ(read.table.rows(), rows);
  EXPECT_EQ(read.table.at("id").levels.size(), 20'000);
  EXPECT_THAT(read.table.at("late").levels, ElementsAre("1", "word"));
  for (Row row = 0; row < rows; row += 97) {
    EXPECT_EQ(read.table.at("id").text_at(row), fmt::format("p{}", row * 7919 % 20'000));
    EXPECT_EQ(read.table.at("time").numbers[row], row);
    EXPECT_EQ(read.lines[row], 2 + 2 * row);
  }
}

TEST(Csv, AThousandsSeparatorIsNotTakenForADecimalMark) {
  EXPECT_TRUE(parse("id,time\n1,\"1,234\"\n2,15\n").table.at("time").is_text);
  EXPECT_TRUE(parse("id;time\n1;1.234\n2;1,5\n").table.at("time").is_text);
}

TEST(Csv, RefusalsNameTheRow) {
  EXPECT_THAT(refusal_of([] { parse("id,time\n1,2\n\n2,3,5\n"); }), HasSubstr("t.csv, row 4: the row has 3 cells"));
  EXPECT_THAT(refusal_of([] { parse("id,time\n1,2\nK\xF6ln,3\n"); }), HasSubstr("row 3: this is not UTF-8"));
  EXPECT_THAT(refusal_of([] { parse("id,time,Time\n"); }), HasSubstr("two columns are named 'Time'"));
  EXPECT_THAT(refusal_of([] { parse("id,time,note\n1,2,\"open\n2,3,x\n"); }),
              HasSubstr("row 2: a quote is never closed"));
  EXPECT_THAT(refusal_of([] { parse("\n\n"); }), HasSubstr("no header"));
}

TEST(Csv, DamagedTextIsReadOrRefused) {
  for_random_cases(400, [](Random& random) {
    std::string text = "id,time,site\n007,1.5,\"a,b\"\n7,,c\r\n8,2,d\n";
    for (int edit = 0; edit < 3; ++edit) text[random.below(text.size())] = "\",;\n\r\t 1\xFF"[random.below(9)];
    refusal_of([&] {
      const SourceTable read = parse(text);
      for (const Column& column : read.table.columns) EXPECT_EQ(column.size(), read.lines.size());
    });
  });
}

}  // namespace
}  // namespace prognosa
