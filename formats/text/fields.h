#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace posdb {

/// More than a spreadsheet has columns. Without a limit, a long line takes 40 times its size.
inline constexpr std::size_t kMaxFields = 65'536;

/// Turns the typographic spaces and quotes of word processors into plain ones, and trims.
std::string plain_text(std::string_view line);

/// The line without its comment, which runs from a `#` that begins a word outside quotes. A line
/// that starts with `%` or `//` is all comment.
std::string_view strip_comment(std::string_view line);

/// Whether this is the `sep=;` line that tells a spreadsheet the separator.
bool is_separator_note(std::string_view row);

/// The separator of a row from a spreadsheet or a script: a tab, a semicolon, a comma or a bar, in
/// that order of trust and outside quotes; failing those, a space.
char separator_of(std::string_view row);

/// Takes a quoted text off the front of `rest`. A doubled quote stands for one. Throws InputError.
std::string take_quoted(std::string_view& rest);

/// A row's fields, trimmed and unquoted, without the empty ones at its end. A space as `separator`
/// means any run of white space. Throws InputError on a quote that is not closed,
/// and past kMaxFields.
std::vector<std::string> split_fields(std::string_view row, char separator);

/// The same, but tabs at the start stand for empty fields, as under a header they must.
std::vector<std::string> split_columns(std::string_view row, char separator);

/// Throws InputError for two commas with nothing between them, where a value may have been left
/// out.
void refuse_empty_fields(std::string_view text);

/// A name among others with spaces between them: in quotes, if it needs them.
std::string as_word(std::string_view name);

/// Users' text, which a spreadsheet is not to take for a formula.
std::string as_no_formula(std::string text);

/// A line that could not be read, as the first field of its answer: printable, and no formula.
std::string echoed(std::string_view line);

/// The reverse of `split_fields`.
std::string join_fields(const std::vector<std::string>& fields, char separator);

/// A field in double quotes, as `split_fields` and spreadsheets read it.
std::string in_quotes(std::string_view text);

}  // namespace posdb
