#include "tools/cli/console/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <string>

#include "formats/io/file_system.h"
#include "formats/text/strings.h"

namespace posdb::cli {

void print(std::string_view text) {
  const std::string safe = may_have_controls(text) ? without_controls(text) : "";
  if (!safe.empty()) text = safe;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw_system_error("standard output", "write");
}

void print_line(std::string_view text) {
  print(text);
  print("\n");
}

void print_json(const Json& json) { print_line(on_one_line(json)); }

void flush() {
  if (std::fflush(stdout) != 0) throw_system_error("standard output", "write");
}

bool input_is_waiting() {
  int bytes = 0;
  return isatty(STDIN_FILENO) == 0 && ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes > 0;
}

void tell(std::string_view message) {
  const std::string line = "posdb: " + without_controls(message) + "\n";
  std::fputs(line.c_str(), stderr);
}

}  // namespace posdb::cli
