#include "formats/text/line_reader.h"

#include <fmt/format.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <tuple>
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

/// Files may be UTF-16 with no mark, or bytes that are no Unicode at all, and no library detects
/// both. Without a mark, UTF-16 shows in the zero half of the first character.
const char* encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || (start[0] != 0 && start[1] == 0)) return "UTF-16LE";
  return start.starts_with("\xFE\xFF") || (start[0] == 0 && start[1] != 0) ? "UTF-16BE" : "";
}

/// Takes all that is whole off `raw`, as UTF-8. A broken character becomes U+FFFD.
std::string take_decoded(std::string& raw, const std::string& encoding, bool is_last) {
  const std::unique_ptr<void, decltype(&iconv_close)> decoder(iconv_open("UTF-8", encoding.c_str()),
                                                              iconv_close);
  std::string text(3 * raw.size(), '\0');
  auto [in, unread, out, room] = std::tuple(raw.data(), raw.size(), text.data(), text.size());
  while (iconv(decoder.get(), &in, &unread, &out, &room) != 0 &&
         (errno == EILSEQ || (errno == EINVAL && is_last))) {
    const std::size_t broken = std::min<std::size_t>(unread, 2);
    std::tie(in, unread, out, room) =
        std::tuple(in + broken, unread - broken, std::copy_n("\uFFFD", 3, out), room - 3);
  }
  raw.erase(0, raw.size() - unread);
  return {text.data(), out};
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
    if (rest.empty()) return std::nullopt;
    after_cr_ = searched < rest.size() && rest[searched] == '\r';
    start_ += std::min(searched + 1, rest.size());
    ++line_number_;
    std::string_view line = rest.substr(0, searched);
    // A mark may start any line of files that were joined, and DOS ends a file with Ctrl-Z.
    while (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (line.ends_with('\x1A')) line.remove_suffix(1);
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
  if (raw_.size() < 2 && count != 0) return true;
  if (!encoding_) encoding_ = raw_.size() < 2 ? "" : encoding_of(raw_);
  text_ +=
      encoding_->empty() ? std::exchange(raw_, {}) : take_decoded(raw_, *encoding_, count == 0);
  return count != 0;
}

}  // namespace posdb
