#include "prognosa/server/http.h"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/strand.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <nlohmann/json.hpp>

#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"

namespace prognosa {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;
using Tcp = asio::ip::tcp;

constexpr std::size_t most_header_bytes = 16'384;
constexpr std::size_t most_body_bytes = 4'194'304;
constexpr std::size_t most_connections = 512;
constexpr auto idle_limit = 15s;
constexpr auto transfer_limit = 10s;  ///< For a whole request, and again for a whole response.
constexpr auto farewell_limit = 1s;
constexpr auto quietly = asio::as_tuple(asio::deferred);

struct Connection {
  explicit Connection(Tcp::socket socket) : stream(std::move(socket)) {}

  beast::tcp_stream stream;
  bool is_answering = false;
};

/// The open connections, longest silent first.
class Connections {
 public:
  using Place = std::list<std::shared_ptr<Connection>>::iterator;

  /// Makes room by closing the longest silent, so that idle clients cannot lock others out.
  Place add(Tcp::socket socket) {
    const std::scoped_lock lock(guard_);
    if (open_.size() >= most_connections) {
      close(open_.front(), true);
      open_.splice(open_.end(), open_, open_.begin());
    }
    return open_.insert(open_.end(), std::make_shared<Connection>(std::move(socket)));
  }

  void heard_from(Place place) {
    const std::scoped_lock lock(guard_);
    open_.splice(open_.end(), open_, place);
  }

  void remove(Place place) {
    const std::scoped_lock lock(guard_);
    open_.erase(place);
  }

  void close_waiting() {
    const std::scoped_lock lock(guard_);
    for (const auto& connection : open_) close(connection, false);
  }

 private:
  static void close(const std::shared_ptr<Connection>& connection, bool even_answering) {
    asio::post(connection->stream.get_executor(), [=] {
      if (even_answering || !connection->is_answering) connection->stream.close();
    });
  }

  std::mutex guard_;
  std::list<std::shared_ptr<Connection>> open_;
};

HttpResponse response_to(const beast::error_code& fault) {
  if (fault == http::error::body_limit)
    return HttpResponse::error(413, "the body is over 4 MB. Send fewer patients at once.");
  if (fault == http::error::header_limit) return HttpResponse::error(431, "the headers are over 16 KB.");
  return HttpResponse::error(400, "this is not an HTTP request.");
}

http::response<http::string_body> to_message(HttpResponse response, bool keeps_alive, bool is_head) {
  http::response<http::string_body> message(static_cast<http::status>(response.status), 11, std::move(response.body));
  message.set(http::field::content_type, response.content_type);
  message.set(http::field::cache_control, "no-store");
  message.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) message.set(name, value);
  message.set(http::field::connection, keeps_alive ? "keep-alive" : "close");
  message.prepare_payload();
  if (is_head) message.body().clear();
  return message;
}

std::optional<asio::ssl::context> tls_for(const Endpoint& endpoint) {
  if (endpoint.certificate.empty()) return std::nullopt;
  try {
    asio::ssl::context tls(asio::ssl::context::tls_server);
    SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
    tls.set_password_callback([](std::size_t, auto) { return std::string(); });
    tls.use_certificate_chain_file(endpoint.certificate);
    tls.use_private_key_file(endpoint.key, asio::ssl::context::pem);
    if (SSL_CTX_check_private_key(tls.native_handle()) == 1) return tls;
  } catch (const boost::system::system_error& error) {
    refuse("{} and {} cannot be used for TLS: {}. Give a PEM certificate and its key, with no password.",
           endpoint.certificate, endpoint.key, error.code().message());
  }
  refuse("{} is not the key of {}.", endpoint.key, endpoint.certificate);
}

asio::ip::address address_of(const Endpoint& endpoint) {
  if (!is_numeric_address(endpoint.address))
    refuse("--host: '{}' is not a numeric address, such as 127.0.0.1 or 0.0.0.0.", endpoint.address);
  return asio::ip::make_address(endpoint.address);
}

}  // namespace

HttpResponse HttpResponse::error(unsigned status, std::string_view message) {
  return {status, nlohmann::json{{"error", message}}.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

bool is_numeric_address(const std::string& host) {
  beast::error_code fault;
  asio::ip::make_address(host, fault);
  return !fault;
}

bool Endpoint::is_loopback() const { return address_of(*this).is_loopback(); }

class HttpServer::Loop {
 public:
  Loop(const Endpoint& endpoint, int threads, Handler handler)
      : handler_(std::move(handler)), tls_(tls_for(endpoint)), acceptor_(asio::make_strand(io_)) {
    try {
      acceptor_ = Tcp::acceptor(acceptor_.get_executor(),
                                {address_of(endpoint), static_cast<asio::ip::port_type>(endpoint.port)});
    } catch (const boost::system::system_error& error) {
      refuse("port {} of {} cannot be used: {}. Give another --port, or 0 for any.", endpoint.port, endpoint.address,
             error.code().message());
    }
    port = acceptor_.local_endpoint().port();
    asio::co_spawn(acceptor_.get_executor(), accept(), asio::detached);
    for (int t = 0; t < threads; ++t) threads_.emplace_back([this] { with_threads(1, [this] { io_.run(); }); });
  }

  ~Loop() {  // NOLINT(bugprone-exception-escape): with no memory for one message, it could not be stopped anyway
    is_stopping_ = true;
    asio::post(acceptor_.get_executor(), [this] { acceptor_.close(); });
  }

  int port = 0;

 private:
  asio::awaitable<void> accept() {
    while (!is_stopping_) {
      Tcp::socket socket(asio::make_strand(io_));
      if (std::get<0>(
              co_await acceptor_.async_accept(socket, quietly))) {  // out of descriptors, until some connection ends
        co_await asio::steady_timer(acceptor_.get_executor(), 20ms).async_wait(quietly);
        continue;
      }
      admit(std::move(socket));
    }
    connections_.close_waiting();
  }

  void admit(Tcp::socket socket) {
    beast::error_code fault;
    if (socket.set_option(Tcp::no_delay(true), fault)) return;
    const auto strand = socket.get_executor();
    const auto place = connections_.add(std::move(socket));
    asio::co_spawn(strand, attend(place), [this, place](const std::exception_ptr&) { connections_.remove(place); });
  }

  asio::awaitable<void> attend(Connections::Place place) {
    beast::tcp_stream& plain = (*place)->stream;
    if (tls_) {
      asio::ssl::stream<beast::tcp_stream&> secure(plain, *tls_);
      plain.expires_after(transfer_limit);
      if (auto [fault] = co_await secure.async_handshake(asio::ssl::stream_base::server, quietly); fault) co_return;
      co_await converse(secure, place);
      plain.expires_after(farewell_limit);
      co_await secure.async_shutdown(quietly);
    } else {
      co_await converse(plain, place);
    }
    // Closing with unread bytes would reset the connection, and the client would lose the answer.
    beast::error_code fault;
    if (plain.socket().shutdown(Tcp::socket::shutdown_send, fault)) co_return;
    plain.expires_after(farewell_limit);
    std::vector<char> unread(most_header_bytes);
    while (!fault) fault = std::get<0>(co_await plain.async_read_some(asio::buffer(unread), quietly));
  }

  template <class Stream>
  asio::awaitable<void> converse(Stream& stream, Connections::Place place) {
    Connection& connection = **place;
    beast::flat_buffer buffer;
    for (bool goes_on = true; goes_on && !is_stopping_;) {
      if (buffer.size() == 0) {
        connection.stream.expires_after(idle_limit);
        const auto [fault, size] = co_await stream.async_read_some(buffer.prepare(4096), quietly);
        if (fault) co_return;
        buffer.commit(size);
      }
      connections_.heard_from(place);
      connection.stream.expires_after(transfer_limit);
      http::request_parser<http::string_body> parser;
      parser.header_limit(most_header_bytes);
      parser.body_limit(most_body_bytes);
      const beast::error_code fault = co_await read(stream, buffer, parser);
      const bool is_malformed = fault.category() == http::make_error_code(http::error::bad_method).category();
      if (fault && !is_malformed) co_return;

      connection.is_answering = true;
      goes_on = !fault && parser.keep_alive();
      auto message = to_message(fault ? response_to(fault) : answer(parser.get()), goes_on,
                                !fault && parser.get().method() == http::verb::head);
      connection.stream.expires_after(transfer_limit);
      if (std::get<0>(co_await http::async_write(stream, message, quietly))) co_return;
      connection.is_answering = false;
    }
  }

  template <class Stream>
  static asio::awaitable<beast::error_code> read(Stream& stream, beast::flat_buffer& buffer,
                                                 http::request_parser<http::string_body>& parser) {
    beast::error_code fault = std::get<0>(co_await http::async_read_header(stream, buffer, parser, quietly));
    if (!fault && beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      http::response<http::empty_body> go_on(http::status::continue_, 11);
      fault = std::get<0>(co_await http::async_write(stream, go_on, quietly));
    }
    if (!fault && !parser.is_done()) fault = std::get<0>(co_await http::async_read(stream, buffer, parser, quietly));
    co_return fault;
  }

  HttpResponse answer(const http::request<http::string_body>& request) const {
    if (request.count(http::field::host) > 1 || request.count(http::field::origin) > 1)
      return HttpResponse::error(400, "Host and Origin may each come once.");
    const std::string_view target = request.target();
    try {
      return handler_({request.method() == http::verb::head ? "GET" : std::string_view(request.method_string()),
                       target.substr(0, target.find('?')), request[http::field::host], request[http::field::origin],
                       request[http::field::authorization], request[http::field::content_type], request.body()});
    } catch (const std::exception& error) {
      return HttpResponse::error(500, error.what());
    }
  }

  Handler handler_;
  std::optional<asio::ssl::context> tls_;
  asio::io_context io_;
  Connections connections_;
  Tcp::acceptor acceptor_;
  std::atomic<bool> is_stopping_ = false;
  std::vector<std::jthread> threads_;
};

HttpServer::HttpServer(const Endpoint& endpoint, int threads, Handler handler)
    : loop_(std::make_unique<Loop>(endpoint, threads, std::move(handler))) {}
HttpServer::~HttpServer() = default;
int HttpServer::port() const { return loop_->port; }

}  // namespace prognosa
