#include "formats/text/line_reader.h"

#include "formats/text/strings.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

using namespace std::string_literals;

/// The lines, with a bar after each, from a source that gives one byte at a time.
std::string lines_of(const std::string& bytes) {
  std::size_t done = 0;
  LineReader in(
      [&](std::span<char> into) {
        return bytes.copy(into.data(), 1, std::min(done++, bytes.size()));
      },
      "text");
  std::string lines;
  while (const auto line = in.next()) lines.append(*line).append("|");
  return lines;
}

TEST(LineReader, ReadsUtf16EitherWayRoundWithAMarkOrWithout) {
  std::string text = "a\0\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"s;
  for (std::string mark = "\xFF\xFE"; const bool swap_next : {true, false}) {
    EXPECT_EQ(lines_of(text), "a\u00E9|\U0001F600|");
    EXPECT_EQ(lines_of(mark + text), "a\u00E9|\U0001F600|");
    for (std::size_t i = 0; swap_next && i < text.size(); i += 2) std::swap(text[i], text[i + 1]);
    std::swap(mark[0], mark[1]);
  }
}

TEST(LineReader, KeepsBytesThatAreNoUnicodeAndMarksBrokenUtf16) {
  EXPECT_EQ(lines_of("caf\xE9\nx"), "caf\xE9|x|");
  EXPECT_EQ(lines_of("@"), "@|");
  EXPECT_EQ(lines_of("x\0\x3D\xD8y\0z"s), "x\uFFFDy\uFFFD|");
}

TEST(Printable, SpellsOutAllButWholePrintableCharacters) {
  EXPECT_EQ(printable("\u00E9\U0001F600\t\xC2\x85\xC0\xAF\xED\xA0\x80\xEF\xBF\xBF\xE2\x82"),
            "\u00E9\U0001F600"
            R"(\x09\xc2\x85\xc0\xaf\xed\xa0\x80\xef\xbf\xbf\xe2\x82)");
}

}  // namespace
}  // namespace posdb
