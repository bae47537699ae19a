#pragma once

#include <string_view>

#include "formats/text/json.h"

namespace posdb::cli {

// No control character in users' text passes through these to a terminal.

// Results go to standard output. Each of these throws FileError if they cannot.
void print(std::string_view text);
void print_line(std::string_view text);
void print_json(const Json& json);
void flush();

/// Whether standard input is a pipe or a file with something unread in it.
bool input_is_waiting();

/// A message, on standard error.
void tell(std::string_view message);

}  // namespace posdb::cli
