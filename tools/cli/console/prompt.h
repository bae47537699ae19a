#pragma once

#include <fmt/format.h>

#include <functional>

#include "formats/text/line_reader.h"
#include "formats/text/strings.h"
#include "tools/cli/console/command.h"
#include "tools/cli/console/console.h"

namespace posdb::cli {

/// Asks for lines until the input ends, or `obey` returns false. If that throws InputError, the
/// person is told why, and asked again.
inline void prompt(const Arguments& arguments, const std::function<bool(std::string_view)>& obey) {
  LineReader in = LineReader::from_standard_input();
  while (true) {
    print("> ");
    flush();
    const auto line = in.next();
    if (!line) return print_line("");
    try {
      if (!obey(trim(*line))) return;
    } catch (const InputError& error) {
      print_line(fmt::format("{}: {}", quote(trim(*line)), arguments.with_flags(error.what())));
    }
  }
}

}  // namespace posdb::cli
