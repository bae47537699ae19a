#include "tools/web/server.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/strand.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>
#include <thread>

#include "formats/text/strings.h"
#include "posdb/error.h"

// Beast is slow to compile, so this is the one file that includes it.

namespace posdb::web {
namespace {

/// The most bytes of a request's line and headers, and of its body.
constexpr std::uint32_t kMaxRequestBytes = 16 << 10;

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

/// What a server shares with its connections.
struct Service {
  /// A page of any site can have its own name lead to loopback, and then read what is served there.
  /// So only names that no one else controls will do.
  bool answers_to(std::string_view authority) const {
    if (!is_on_loopback) return true;
    const std::string host =
        to_lower(authority.starts_with('[') ? authority.substr(1, authority.find(']') - 1)
                                            : authority.substr(0, authority.find(':')));
    error_code is_no_address;
    asio::ip::make_address(host, is_no_address);
    return !is_no_address || host == "localhost" || host.ends_with(".localhost") ||
           std::ranges::count(names, host, to_lower) > 0;
  }

  const Site& site;
  bool is_on_loopback;
  std::vector<std::string> names;
};

/// One connection. It holds no thread while it waits, so slow clients starve no one.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(const Service& service, tcp::socket socket)
      : service_(service), stream_(std::move(socket)) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(kMaxRequestBytes);
    parser_->body_limit(kMaxRequestBytes);
    stream_.expires_after(30s);
    http::async_read(stream_, buffer_, *parser_, then(&Session::respond));
  }

 private:
  using Handler = std::function<void(error_code, std::size_t)>;

  Handler then(void (Session::*step)(error_code)) {
    return [self = shared_from_this(), step](error_code error, std::size_t /*bytes*/) {
      (*self.*step)(error);
    };
  }

  Response judge(error_code error) const {
    const auto& request = parser_->get();
    const std::string too_large =
        fmt::format("the request is past the limit of {} bytes", kMaxRequestBytes);
    if (error == http::error::header_limit || error == http::error::buffer_overflow)
      return refusal(is_in_first_line() ? 414 : 431, too_large);
    if (error == http::error::body_limit) return refusal(413, too_large);
    if (error) return refusal(400, "this is not an HTTP request: " + error.message());
    const std::size_t hosts = request.count(http::field::host);
    if (hosts > 1 || (hosts == 0 && request.version() >= 11))
      return refusal(400, "a request must have one Host header");
    std::string authority(request[http::field::host]);
    std::string target(request.target());
    if (constexpr std::string_view kScheme = "http://"; to_lower(target).starts_with(kScheme)) {
      const std::size_t path = std::min(target.find_first_of("/?", kScheme.size()), target.size());
      authority = target.substr(kScheme.size(), path - kScheme.size());
      target.replace(0, path, target[path] == '/' ? "" : "/");
    }
    if ((hosts > 0 || !authority.empty()) && !service_.answers_to(authority))
      return refusal(403, fmt::format("this server does not answer to {}; see --allow-host",
                                      quote(authority)));
    if (request.method() != http::verb::get && request.method() != http::verb::head)
      return refusal(405, "only GET is served");
    return service_.site.get(target);
  }

  bool is_in_first_line() const {
    const std::string_view unread(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    return parser_->get().target().empty() && unread.find('\n') >= kMaxRequestBytes;
  }

  void respond(error_code error) {
    if (error && !parser_->got_some()) return;
    Response answer = judge(error);
    response_ = {static_cast<http::status>(answer.status), 11, std::move(answer.body)};
    response_.set(http::field::content_type, std::string(answer.type));
    response_.set(http::field::date,
                  fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))));
    response_.set(http::field::allow, "GET, HEAD");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Content-Security-Policy",
                  "default-src 'none'; connect-src 'self'; img-src data:; script-src "
                  "'unsafe-inline'; style-src 'unsafe-inline'");
    response_.keep_alive(!error && parser_->get().version() >= 11 && parser_->keep_alive());
    response_.prepare_payload();
    if (parser_->get().method() == http::verb::head) response_.body().clear();
    stream_.expires_after(30s);
    http::async_write(stream_, response_, then(&Session::go_on));
  }

  void go_on(error_code error) {
    if (error) return;
    if (response_.keep_alive()) return read();
    stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    stream_.expires_after(2s);
    drain(error);
  }

  /// Closing on unread bytes would reset the connection, and the client would lose the reason.
  void drain(error_code error) {
    buffer_.clear();
    if (!error) stream_.async_read_some(buffer_.prepare(kMaxRequestBytes), then(&Session::drain));
  }

  const Service& service_;
  boost::beast::tcp_stream stream_;
  boost::beast::flat_buffer buffer_{2 * std::size_t{kMaxRequestBytes}};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

void accept(const Service& service, tcp::acceptor& acceptor) {
  acceptor.async_accept(
      asio::make_strand(acceptor.get_executor()), [&](error_code error, tcp::socket socket) {
        if (error) {
          std::this_thread::sleep_for(50ms);  // Most likely there is no descriptor left, for now.
        } else {
          socket.set_option(tcp::no_delay(true), error);
          std::make_shared<Session>(service, std::move(socket))->read();
        }
        accept(service, acceptor);
      });
}

tcp::acceptor listen(asio::io_context& context, const std::string& host, int port) {
  try {
    return {context, *tcp::resolver(context).resolve(host, std::to_string(port)).begin()};
  } catch (const boost::system::system_error& error) {
    throw Error(fmt::format("cannot listen on port {} of {}: {}", port, quote(host),
                            error.code().message()));
  }
}

}  // namespace

void serve(const Site& site, const std::string& host, int port, std::vector<std::string> names,
           int threads, const std::function<void(const std::string& url)>& listening) {
  asio::io_context context(threads);
  tcp::acceptor acceptor = listen(context, host, port);
  asio::signal_set signals(context, SIGINT, SIGTERM);
  signals.async_wait([&](error_code /*error*/, int /*signal*/) { context.stop(); });
  names.push_back(host);
  const Service service{site, acceptor.local_endpoint().address().is_loopback(), std::move(names)};
  accept(service, acceptor);
  const bool is_ipv6 = host.find(':') != std::string::npos;
  listening(fmt::format("http://{}:{}/", is_ipv6 ? "[" + host + "]" : host,
                        acceptor.local_endpoint().port()));
  std::vector<std::jthread> helpers(threads - 1);
  for (std::jthread& helper : helpers) helper = std::jthread([&] { context.run(); });
  context.run();
}

}  // namespace posdb::web
