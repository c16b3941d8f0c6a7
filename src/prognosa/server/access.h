#pragma once

#include <optional>

#include "prognosa/server/http.h"

namespace prognosa {

/// Who may ask. The checks of `Host` and `Origin` keep other sites' pages from using a clinician's browser.
struct Access {
  /// The refusal of a request that came by another name, or from another site's page.
  std::optional<HttpResponse> check_source(const HttpRequest& request) const;

  /// The refusal of a request without the token.
  std::optional<HttpResponse> check_token(const HttpRequest& request) const;

  bool is_listed_origin(std::string_view origin) const;

  std::string token;
  bool guards_everything = false;  ///< Otherwise the token is only for lists of patients.
  std::vector<std::string> hosts;  ///< Beside `localhost` and numeric addresses, which no DNS answer can redirect.
  std::vector<std::string> origins;
};

/// 256 bits from the system's generator.
std::string new_token();

/// Refuses one that is short enough to guess, or that a header cannot carry.
std::string read_token(const std::string& file);

}  // namespace prognosa
