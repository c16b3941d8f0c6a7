#include <nlohmann/json.hpp>

#include "prognosa/report/data_formats.h"
#include "prognosa/report/display.h"
#include "prognosa/report/html_report.h"
#include "support/support.h"

namespace prognosa {
namespace {

Table awkward_table() {
  Table table("coefficients");
  table.add_row({{"term", "</script><b>\"x\""}, {"estimate", 0.1 + 0.2}, {"lower", -1.5}, {"upper", 1234.56}});
  table.add_row({{"term", "=SUM(A1)"}, {"estimate", missing}, {"p", 1e-9}});
  return table;
}

TEST(Output, JsonIsExactAndHasNullForNoValue) {
  const Json json = Json::parse(to_json_text({awkward_table(), Table("empty")}));
  EXPECT_EQ(json["coefficients"][0]["estimate"], 0.1 + 0.2);
  EXPECT_EQ(json["coefficients"][0]["term"], "</script><b>\"x\"");
  EXPECT_TRUE(json["coefficients"][1]["estimate"].is_null());
  EXPECT_EQ(json["empty"], Json::array());
}

TEST(Output, CsvTextIsNeverAFormula) {
  EXPECT_EQ(
      to_csv_text(awkward_table()),
      "term,estimate,p,lower,upper\n\"</script><b>\"\"x\"\"\",0.30000000000000004,,-1.5,1234.56\n'=SUM(A1),,1e-09,,\n");
}

TEST(Output, TheTerminalTableIsAligned) {
  EXPECT_EQ(to_terminal_text(display(awkward_table(), 9)),
            "coefficients: a positive estimate means more risk\n"
            "  term             estimate       p      95% interval\n"
            "  </script><b>\"x\"     0.300          -1.500 to 1234.6\n"
            "  =SUM(A1)                   <0.001\n");
}

TEST(Output, AReportKeepsTextAsTextAndListsNoPatient) {
  Table predictions("predictions");
  predictions.add_row({{"patient_id", "MRN-4471"}, {"risk", 0.5}});
  const std::string page =
      html_report({.tables = {awkward_table(), predictions}}, {"<title>", {{"</head>", "</body>"}}}, 11);
  EXPECT_THAT(page, HasSubstr("&lt;/script&gt;&lt;b&gt;"));
  EXPECT_THAT(page, HasSubstr("<h1>&lt;title&gt;</h1>"));
  EXPECT_THAT(page, Not(HasSubstr("</script><b>")));
  EXPECT_THAT(page, Not(HasSubstr("MRN-4471")));
  EXPECT_THAT(page, HasSubstr("default-src 'none'"));
}

}  // namespace
}  // namespace prognosa
