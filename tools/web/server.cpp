#include "tools/web/server.h"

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

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

/// One connection. It holds no thread while it waits, so slow clients starve no one.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(const Site& site, tcp::socket socket) : site_(site), stream_(std::move(socket)) {}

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
      return refusal(431, too_large);
    if (error == http::error::body_limit) return refusal(413, too_large);
    if (error) return refusal(400, "this is not an HTTP request: " + error.message());
    if (request.method() != http::verb::get && request.method() != http::verb::head)
      return refusal(405, "only GET is served");
    return site_.get({request.target().data(), request.target().size()});
  }

  void respond(error_code error) {
    if (error && !parser_->got_some()) return;
    Response answer = judge(error);
    response_ = {static_cast<http::status>(answer.status), 11, std::move(answer.body)};
    response_.set(http::field::content_type, std::string(answer.type));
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

  const Site& site_;
  boost::beast::tcp_stream stream_;
  boost::beast::flat_buffer buffer_{2 * std::size_t{kMaxRequestBytes}};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

void accept(const Site& site, tcp::acceptor& acceptor) {
  acceptor.async_accept(
      asio::make_strand(acceptor.get_executor()), [&](error_code error, tcp::socket socket) {
        if (error) {
          std::this_thread::sleep_for(50ms);  // Most likely there is no descriptor left, for now.
        } else {
          socket.set_option(tcp::no_delay(true), error);
          std::make_shared<Session>(site, std::move(socket))->read();
        }
        accept(site, acceptor);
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

void serve(const Site& site, const std::string& host, int port, int threads,
           const std::function<void(const std::string& url)>& listening) {
  asio::io_context context(threads);
  tcp::acceptor acceptor = listen(context, host, port);
  asio::signal_set signals(context, SIGINT, SIGTERM);
  signals.async_wait([&](error_code /*error*/, int /*signal*/) { context.stop(); });
  accept(site, acceptor);
  const bool is_ipv6 = host.find(':') != std::string::npos;
  listening(fmt::format("http://{}:{}/", is_ipv6 ? "[" + host + "]" : host,
                        acceptor.local_endpoint().port()));
  std::vector<std::jthread> helpers(threads - 1);
  for (std::jthread& helper : helpers) helper = std::jthread([&] { context.run(); });
  context.run();
}

}  // namespace posdb::web
