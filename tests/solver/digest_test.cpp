#include "solver/frontier/cut.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

struct Pinned {
  const char* game;
  bool misere;
  JobOptions options;
  const char* digest;
};

// These are the first release's. A faster engine must still give them.
TEST(Digests, AreThoseOfTheRelease) {
  constexpr bool kNormal = false;
  constexpr bool kMisere = true;
  const JobOptions diagram{.engine = "diagram"};
  const JobOptions frontier{.engine = "frontier", .full = true};
  const JobOptions depths{.depth = true};
  for (const auto& [game, misere, options, digest] : std::vector<Pinned>{
           {"hex:5x5", kNormal, diagram, "507b9f75cdd30639fd84f02371154a7d"},
           {"hex:4x5", kNormal, diagram, "9f222408149abc399a7c18b2c37ec330"},
           {"hex:4x4", kMisere, diagram, "ba1f4065e8bcd9fe612b3f480383617d"},
           {"hex:4x3", kNormal, depths, "39efb1c794fa2ce351df7537b5118713"},
           {"hex:3x3", kMisere, depths, "ec4701db49cc0e05721c5337706fc4a0"},
           {"tictactoe", kNormal, frontier, "1d346de1df6f0b9c7a295ef7587df39a"},
           {"mnk:4,4,3", kNormal, frontier, "108c8af6c32cccb7c807a102f107c0c5"},
           {"mnk:4,4,4", kMisere, frontier, "3851ca245d47d621eb45ef913d4e2d6e"},
           {"mnk:4,3,3", kNormal, diagram, "198f7f79c7a84c0039c87fbfa503bb15"},
           {"mnk:4,3,3", kMisere, depths, "fd66d56d153210c56d4cb78a1769d049"},
           {"col:grid:4x5", kNormal, diagram, "b2d3d67427723d79d7545d3225d10b19"},
           {"col:petersen", kMisere, diagram, "947aaba3a483a61a1a3c73acb5747d6c"},
           {"snort:gpetersen:7,2", kNormal, diagram, "406b7ef21e472cceb672b29e66d28b88"},
           {"snort:cycle:8", kNormal, depths, "55b45e74bfabbeba1dcfad27436ead35"},
           {"nodekayles:queens:5", kNormal, diagram, "8d825dc76aa7191e30ba4cca4498a3d5"},
           {"nodekayles:path:30", kMisere, depths, "1e5130890a973ec994de3cf2a93ce85b"},
           {"nim:100,100,100", kNormal, diagram, "4512ecfba078ce7081e1c92542edec8e"},
           {"nim:3,7,5,2", kMisere, depths, "b83721440282b1b2206b0e5ce86f6564"}}) {
    EXPECT_EQ(to_hex(Solved(game, misere, options).table().container().digest()), digest) << game;
  }
}

TEST(Digests, OfDenseTablesStay) {
  for (const auto& [game, depth, digest] : std::vector<std::tuple<const char*, bool, const char*>>{
           {"quixo:4", true, "ae23112bc0d673602a4e881aff470a13"},
           {"clobber:4x4", false, "783d5376683c9dbc5fd120ce03be63c7"},
           {"toads:12", false, "311c3a90ac616094d4e00e0b80254ad2"}}) {
    EXPECT_EQ(to_hex(Solved(game, false, {.depth = depth}).table().container().digest()), digest)
        << game;
  }
}

// A change to the endgame search can move a cut, and with it the digest that users have recorded.
TEST(Digests, OfCompactTablesStay) {
  for (const auto& [game, misere, searched_cells] :
       std::vector<std::tuple<const char*, bool, int>>{{"tictactoe", false, 0},
                                                       {"mnk:4,4,4", false, 7},
                                                       {"mnk:4,4,4", true, 0},
                                                       {"mnk:5,4,4", false, 10},
                                                       {"mnk:5,5,4", false, 14},
                                                       {"mnk:5,5,4", true, 6},
                                                       {"mnk:6,5,4", false, 18}}) {
    EXPECT_EQ(frontier::cells_to_search(frontier::LineRules(*parse_game(game, {.misere = misere}))),
              searched_cells)
        << game;
  }
  EXPECT_EQ(to_hex(Solved("mnk:4,4,4", false, {.engine = "frontier"}).table().container().digest()),
            "f0e9b5bd4753c90e56cd959e5fa6581e");
}

}  // namespace
}  // namespace posdb
