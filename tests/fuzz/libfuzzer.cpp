// posdb_fuzzer FOLDER [FLAGS]: the folder is the corpus, and is named after the target.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets.h"

namespace {

const posdb::fuzz::Target* chosen = nullptr;  // libFuzzer passes no context.

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  const std::filesystem::path corpus = *count > 1 ? (*words)[1] : "";
  const auto all = posdb::fuzz::targets();
  const auto target =
      std::ranges::find(all, corpus.filename().string(), &posdb::fuzz::Target::name);
  if (target == all.end()) {
    std::cerr << "name a folder after one of:";
    for (const auto& one : all) std::cerr << ' ' << one.name;
    std::cerr << '\n';
    std::exit(2);
  }
  chosen = &*target;
  std::filesystem::create_directories(corpus);
  int number = 0;
  for (const std::string& seed : chosen->seeds())
    std::ofstream(corpus / std::to_string(number++)) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen->offer({data, size});
  return 0;
}
