#include "tools/suite/source.h"

#include "formats/notation/game_json.h"
#include "solver/search/searcher.h"
#include "tools/suite/grade.h"

namespace posdb::suite {

Bytes Source::identity() const {
  if (file_ != nullptr) return file_->identity();
  const std::string text = game_in_json(game_->spec());
  return {text.begin(), text.end()};
}

bool takes_table(const Game& game, Method method) {
  if (method != Method::Auto) return method == Method::Table;
  if (!search::Searcher::can_search(game)) return true;
  if (!game.structure().pieces_move)
    return !has_large_board(game) &&
           is_within(game.rules(), game.start(), search::Searcher::excels_at(game) ? 25 : 20);
  const std::vector<Attempt> attempts =
      choose_attempts(game, game.start(), Method::Auto, /*with_depth=*/false, /*whole_game=*/true);
  return attempts.front().kind == Attempt::Kind::Table;
}

}  // namespace posdb::suite
