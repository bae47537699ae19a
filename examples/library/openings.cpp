// Generates a table, unless it is there, and prints the best openings.

#include <posdb/posdb.h>

#include <iostream>
#include <string>

int main() {
  try {
    const auto report = [](const posdb::Progress& now) { std::clog << now.phase << '\n'; };
    const posdb::Table table = posdb::generate(
        "hex:4x4", "hex4.posdb", {.skip_existing = true, .run = {.progress = report}});
    std::cout << name(table.outcome("start")) << ':';
    for (const std::string& move : table.turn("start", posdb::Side::Left).best)
      std::cout << ' ' << move;
    std::cout << '\n' << (posdb::Value("^") + posdb::Value("[nim:1]")).str() << '\n';
  } catch (const posdb::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
