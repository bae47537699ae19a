#include "formats/text/line_reader.h"

#include <fmt/format.h>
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
constexpr char32_t kReplacement = 0xFFFD;

std::size_t read_some(int descriptor, std::span<char> into, const std::string& name) {
  while (true) {
    const ssize_t count = ::read(descriptor, into.data(), into.size());
    if (count >= 0) return count;
    if (errno != EINTR) throw_system_error(name, "read");
  }
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text.push_back(static_cast<char>(0xFF80U >> trailing | code >> 6 * trailing));
  while (trailing-- > 0) text.push_back(static_cast<char>(0x80 | (code >> 6 * trailing & 0x3F)));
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
  if (encoding_ == Encoding::Unknown && (raw_.size() >= 2 || count == 0)) detect_encoding();
  if (encoding_ == Encoding::Utf8) {
    text_ += raw_;
    raw_.clear();
  } else if (encoding_ != Encoding::Unknown) {
    decode_utf16();
    if (count == 0 && !raw_.empty()) append_utf8(text_, kReplacement);
  }
  return count != 0;
}

/// Without a mark, UTF-16 shows in the zero half of its first character.
void LineReader::detect_encoding() {
  encoding_ = Encoding::Utf8;
  if (raw_.size() < 2) return;
  if (raw_.starts_with("\xFF\xFE") || (raw_[0] != 0 && raw_[1] == 0))
    encoding_ = Encoding::Utf16Little;
  if (raw_.starts_with("\xFE\xFF") || (raw_[0] == 0 && raw_[1] != 0))
    encoding_ = Encoding::Utf16Big;
}

void LineReader::decode_utf16() {
  const auto high_byte = static_cast<std::size_t>(encoding_ == Encoding::Utf16Little);
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(raw_[at + high_byte]) << 8 |
           static_cast<unsigned char>(raw_[at + 1 - high_byte]);
  };
  std::size_t at = 0;
  for (; at + 2 <= raw_.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800) {
      if (at + 4 > raw_.size()) break;
      if (const char32_t low = unit(at + 2); (low & 0xFC00) == 0xDC00) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        at += 2;
      }
    }
    append_utf8(text_, (code & ~0x7FFU) == 0xD800 ? kReplacement : code);
  }
  raw_.erase(0, at);
}

}  // namespace posdb
