#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace prognosa {

struct HttpRequest {
  std::string_view method;
  std::string_view path;  ///< Without any query.
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  std::string_view content_type;
  std::string_view body;
};

struct HttpResponse {
  /// `{"error": message}`.
  static HttpResponse error(unsigned status, std::string_view message);

  unsigned status = 200;
  std::string body;
  std::string_view content_type = "application/json";
  std::vector<std::pair<std::string_view, std::string>> headers;
};

struct Endpoint {
  std::string address;
  int port = 0;             ///< 0 takes any free one.
  std::string certificate;  ///< With its key, for TLS. Both are PEM files.
  std::string key;

  /// Refuses an address that is not numeric.
  bool is_loopback() const;
};

/// Whether it is an IP address and not a name.
bool is_numeric_address(const std::string& host);

/// HTTP/1.1 on a few threads. A client that waits holds none of them, and has limits on size and time.
class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// It serves until it is destroyed, and then finishes the answers that are under way.
  HttpServer(const Endpoint& endpoint, int threads, Handler handler);
  ~HttpServer();

  int port() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace prognosa
