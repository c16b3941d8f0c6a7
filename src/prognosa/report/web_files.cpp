#include "prognosa/report/web_files.h"

#include "prognosa/base/embedded.h"

namespace prognosa::web {

std::string_view report_template() {
  static const unsigned char bytes[] = {
#embed "web/report.html"
  };
  return as_text(bytes);
}

std::string_view report_style() {
  static const unsigned char bytes[] = {
#embed "web/report.css"
  };
  return as_text(bytes);
}

std::string_view report_script() {
  static const unsigned char bytes[] = {
#embed "web/charts.js" suffix(, )
#embed "web/page.js" suffix(, )
#embed "web/exports.js" suffix(, )
#embed "web/study_sections.js" suffix(, )
#embed "web/explanation_sections.js" suffix(, )
#embed "web/score_sections.js" suffix(, )
#embed "web/model_sections.js" suffix(, )
#embed "web/panel_sections.js" suffix(, )
#embed "web/training_sections.js" suffix(, )
#embed "web/trajectory_charts.js" suffix(, )
#embed "web/trajectory_sections.js" suffix(, )
#embed "web/monitor_sections.js" suffix(, )
#embed "web/report.js"
  };
  return as_text(bytes);
}

std::string_view vega_script() {
  static const unsigned char bytes[] = {
#embed "generated/vega.js"
  };
  return as_text(bytes);
}

}  // namespace prognosa::web
