#include "tools/cli/program.h"

int main(int argc, char** argv) {
  return posdb::cli::run_program(posdb::built_in_games(), argc, argv);
}
