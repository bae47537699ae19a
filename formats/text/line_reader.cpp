#include "formats/text/line_reader.h"

#include <fmt/format.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include "formats/io/file_system.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::size_t read_some(int descriptor, std::span<char> into, const std::string& name) {
  while (true) {
    const ssize_t count = ::read(descriptor, into.data(), into.size());
    if (count >= 0) return count;
    if (errno != EINTR) throw_system_error(name, "read");
  }
}

const char* encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  return start.starts_with("\xFE\xFF") ? "UTF-16BE" : "UTF-8";
}

/// Moves the whole characters of `raw` to the end of `text`. False if it stops at a broken one.
bool decode(std::string& raw, const char* encoding, std::string& text) {
  void* const opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw_system_error(encoding, "decode");
  const std::unique_ptr<void, decltype(&iconv_close)> decoder(opened, iconv_close);
  std::size_t unread = raw.size();
  std::size_t room = 2 * unread;
  text.resize(text.size() + room);
  char* in = raw.data();
  char* out = text.data() + text.size() - room;
  const bool sound = iconv(decoder.get(), &in, &unread, &out, &room) == 0 || errno == EINVAL;
  raw.erase(0, raw.size() - unread);
  text.resize(text.size() - room);
  return sound;
}

bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

LineReader LineReader::from_file(const std::string& path) {
  std::FILE* const opened = std::fopen(path.c_str(), "rbe");
  if (opened == nullptr) throw_system_error(path, "open");
  const std::shared_ptr<std::FILE> file(opened, std::fclose);
  return {[file, path](std::span<char> into) { return read_some(fileno(file.get()), into, path); },
          path};
}

LineReader LineReader::from_standard_input() {
  const std::string name = "standard input";
  return {[name](std::span<char> into) { return read_some(STDIN_FILENO, into, name); }, name,
          [](int milliseconds) {
            pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
            return ::poll(&input, 1, milliseconds) > 0;
          }};
}

LineReader LineReader::from_text(std::string text, std::string name) {
  return {[text = std::move(text), done = std::size_t{0}](std::span<char> into) mutable {
            const std::size_t count = text.copy(into.data(), into.size(), done);
            done += count;
            return count;
          },
          std::move(name)};
}

std::string LineReader::where(std::size_t line) const {
  return fmt::format("{}, line {}", name_, line);
}

bool LineReader::ready(int milliseconds) {
  if (has_line()) return true;
  if (ended_ || !poll_ || !poll_(milliseconds)) return false;
  ended_ = !fill();
  return has_line();
}

bool LineReader::has_line() const {
  std::string_view rest = std::string_view(text_).substr(start_);
  if (after_cr_ && rest.starts_with('\n')) rest.remove_prefix(1);
  return std::ranges::any_of(rest, ends_line);
}

std::optional<std::string_view> LineReader::next() {
  for (std::size_t searched = 0;;) {
    if (after_cr_ && start_ < text_.size()) {
      start_ += static_cast<std::size_t>(text_[start_] == '\n');
      after_cr_ = false;
    }
    const std::string_view rest = std::string_view(text_).substr(start_);
    searched = std::find_if(rest.begin() + searched, rest.end(), ends_line) - rest.begin();
    if (searched > kMaxLineBytes) {
      throw InputError(fmt::format("{}: is longer than the limit of {} MiB",
                                   where(line_number_ + 1), kMaxLineBytes >> 20));
    }
    if (searched == rest.size() && !ended_) {
      ended_ = !fill();
      continue;
    }
    // Bytes that are left at the end could not be decoded. Zeros show UTF-16 that has no mark.
    std::string_view line = rest.substr(0, searched);
    if ((searched == rest.size() && !raw_.empty()) || line.find('\0') != std::string_view::npos) {
      throw InputError(fmt::format(
          "{}: this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8, "
          "or unpack it if it is compressed",
          where(line_number_ + 1)));
    }
    if (rest.empty()) return std::nullopt;
    after_cr_ = searched < rest.size() && rest[searched] == '\r';
    start_ += std::min(searched + 1, rest.size());
    ++line_number_;
    // A mark may start any line of files that were joined.
    while (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    return line;
  }
}

bool LineReader::fill() {
  constexpr std::size_t kBlock = std::size_t{256} << 10;
  text_.erase(0, std::exchange(start_, 0));
  const std::size_t held = raw_.size();
  raw_.resize(held + kBlock);
  const std::size_t count = source_(std::span(raw_).subspan(held));
  raw_.resize(held + count);
  if (count == 0) return false;
  if (encoding_ == nullptr) {
    if (raw_ == "\xFF" || raw_ == "\xFE") return true;  // Half a mark.
    encoding_ = encoding_of(raw_);
  }
  return decode(raw_, encoding_, text_);
}

}  // namespace posdb
