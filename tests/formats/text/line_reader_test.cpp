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

TEST(LineReader, ReadsUtf8AndUtf16WithAMark) {
  std::string wide =
      "\xFF\xFE"
      "a\0\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"s;
  const std::string lines = "a\u00E9|\U0001F600|";
  EXPECT_EQ(lines_of(wide), lines);
  for (std::size_t i = 0; i < wide.size(); i += 2) std::swap(wide[i], wide[i + 1]);
  EXPECT_EQ(lines_of(wide), lines);
  EXPECT_EQ(lines_of("a\u00E9\r\U0001F600"), lines);
  EXPECT_EQ(lines_of("\uFEFFa\u00E9\n\uFEFF\U0001F600\n"), lines);
  EXPECT_EQ(lines_of("@"), "@|");
}

TEST(LineReader, RefusesOtherBytesAtTheirLine) {
  for (const auto& [bytes, line] : std::vector<std::pair<std::string, std::string>>{
           {"a\ncaf\xE9\nx", "line 2"},            // Latin-1
           {"a\r\n\xC3", "line 2"},                // Cut short
           {"\xFF", "line 1"},                     // Half a mark
           {"\xFEor\n", "line 1"},                 // Not a mark
           {"x\0\n\0"s, "line 1"},                 // UTF-16 with no mark
           {"\xFF\xFE\0\0x\0\0\0"s, "line 1"},     // UTF-32
           {"\xFF\xFE\n\0\x3D\xD8y\0"s, "line 2"}  // Half a surrogate pair
       }) {
    EXPECT_THAT([given = bytes] { lines_of(given); },
                Fails<InputError>(line + ": this is not text in UTF-8"));
  }
  LineReader in = LineReader::from_text("a\n\xE9\n", "text");
  EXPECT_EQ(in.next(), "a");
  EXPECT_FALSE(in.ready());
}

TEST(LineReader, GivesALineWithoutReadingPastItsEnd) {
  for (const std::vector<std::string>& writes : std::vector<std::vector<std::string>>{
           {"name", "\n"}, {"n", "ame", "\r"}, {"\xFF", "\xFEn\0a\0m\0e\0\n"s, "\0"s}}) {
    std::size_t done = 0;
    LineReader in(
        [&](std::span<char> into) { return writes.at(done++).copy(into.data(), into.size()); },
        "pipe");
    EXPECT_EQ(in.next(), "name");
  }
}

TEST(Printable, SpellsOutAllButWholePrintableCharacters) {
  EXPECT_EQ(printable("\u00E9\U0001F600\t\xC2\x85\xC0\xAF\xED\xA0\x80\xEF\xBF\xBF\xE2\x82"),
            "\u00E9\U0001F600"
            R"(\x09\xc2\x85\xc0\xaf\xed\xa0\x80\xef\xbf\xbf\xe2\x82)");
}

}  // namespace
}  // namespace posdb
