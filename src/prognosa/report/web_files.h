#pragma once

#include <string_view>

/// The files of `web/`, and the chart library, as embedded at build time.
namespace prognosa::web {

std::string_view report_template();
std::string_view report_style();

std::string_view report_script();
std::string_view vega_script();

}  // namespace prognosa::web
