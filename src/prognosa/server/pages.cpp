#include "prognosa/server/pages.h"

#include <algorithm>
#include <array>

#include "prognosa/base/embedded.h"

namespace prognosa {
namespace {

const unsigned char page[] = {
#embed "web/bedside/index.html"
};
const unsigned char style[] = {
#embed "web/bedside/style.css"
};
const unsigned char script[] = {
#embed "web/bedside/elements.js" suffix(, )
#embed "web/bedside/words.js" suffix(, )
#embed "web/bedside/figures.js" suffix(, )
#embed "web/bedside/form.js" suffix(, )
#embed "web/bedside/prognosis.js" suffix(, )
#embed "web/bedside/what_if.js" suffix(, )
#embed "web/bedside/worklist.js" suffix(, )
#embed "web/bedside/main.js"
};
const unsigned char description[] = {
#embed "web/openapi.json"
};

struct Page {
  std::string_view path;
  std::string_view type;
  std::span<const unsigned char> bytes;
};

constexpr std::string_view policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

}  // namespace

std::optional<HttpResponse> find_page(std::string_view path) {
  static const std::array pages{Page{"/", "text/html; charset=utf-8", page},
                                Page{"/style.css", "text/css; charset=utf-8", style},
                                Page{"/script.js", "text/javascript; charset=utf-8", script},
                                Page{"/openapi.json", "application/json", description}};
  const auto* found = std::ranges::find(pages, path, &Page::path);
  if (found == pages.end()) return std::nullopt;
  return HttpResponse{
      .body = std::string(as_text(found->bytes)),
      .content_type = found->type,
      .headers = {{"Content-Security-Policy", std::string(policy)}, {"Referrer-Policy", "no-referrer"}}};
}

}  // namespace prognosa
