#include "prognosa/server/access.h"

#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <algorithm>
#include <array>

#include "prognosa/base/error.h"
#include "prognosa/base/files.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

/// Without its port, or the brackets of IPv6.
std::string name_in(std::string_view host) {
  if (host.starts_with('[')) return std::string(host.substr(1, host.find(']') - 1));
  return std::string(host.substr(0, host.find(':')));
}

bool is_among(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& own) { return same_name(own, name); });
}

}  // namespace

std::optional<HttpResponse> Access::check_source(const HttpRequest& request) const {
  const std::string name = name_in(request.host);
  if (!same_name(name, "localhost") && !is_numeric_address(name) && !is_among(hosts, name))
    return HttpResponse::error(403,
                               "this server does not answer to that Host. Start it with the name in --allow-hosts.");
  const std::size_t scheme_end = request.origin.find("://");
  const bool is_own =
      scheme_end != std::string_view::npos && same_name(request.origin.substr(scheme_end + 3), request.host);
  if (request.origin.empty() || is_own || is_listed_origin(request.origin)) return std::nullopt;
  return HttpResponse::error(
      403, "this server does not answer pages from that Origin. Start it with that in --allow-origins.");
}

std::optional<HttpResponse> Access::check_token(const HttpRequest& request) const {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view header = request.authorization;
  if (header.size() == scheme.size() + token.size() && same_name(header.substr(0, scheme.size()), scheme) &&
      CRYPTO_memcmp(header.substr(scheme.size()).data(), token.data(), token.size()) ==
          0)  // NOLINT(bugprone-suspicious-stringview-data-usage): the sizes are equal
    return std::nullopt;
  HttpResponse refusal = HttpResponse::error(401,
                                             "this needs the token. Open the link that the server printed when it "
                                             "started, or send Authorization: Bearer TOKEN.");
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  return refusal;
}

bool Access::is_listed_origin(std::string_view origin) const { return is_among(origins, origin); }

std::string new_token() {
  std::array<unsigned char, 32> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw std::runtime_error("the system gives no random numbers for a token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string read_token(const std::string& file) {
  constexpr std::size_t shortest = 32;
  std::string token(trim(read_file(file)));
  if (token.size() < shortest || std::ranges::any_of(token, [](char c) { return c <= ' ' || c > '~'; }))
    refuse("{} must hold one token of {} or more characters, with no space. Make one with: openssl rand -hex 32", file,
           shortest);
  return token;
}

}  // namespace prognosa
