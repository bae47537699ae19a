#include "formats/report/answer_queue.h"

#include <algorithm>
#include <utility>

namespace posdb {
namespace {

constexpr std::size_t kOverhead = 40;

}  // namespace

void AnswerQueue::ask(const ParsedPosition& asked) {
  const Position& position = asked.position;
  table_.check(position);
  movers_.push_back(style_.to_move ? mover(*style_.to_move, table_.game(), asked) : asked.mover);
  states_.insert(states_.end(), position.begin(), position.end());
  bytes_ += kOverhead + sizeof(State) * position.size();
}

void AnswerQueue::refuse(std::string_view input, std::string_view reason) {
  refusals_.emplace_back(movers_.size(), refusal(input, reason, style_));
  bytes_ += kOverhead + refusals_.back().second.size();
}

void AnswerQueue::drain(const std::function<void(std::string_view)>& emit,
                        const std::function<void(const Position&)>& on_illegal) {
  const auto states = std::exchange(states_, {});
  const auto refusals = std::exchange(refusals_, {});
  const auto movers = std::exchange(movers_, {});
  std::vector<Outcome> outcomes(movers.size());
  bytes_ = 0;
  table_.outcomes(states, outcomes, for_each_);
  ParsedPosition asked{Position(table_.game().sites())};
  Position& position = asked.position;
  auto refused = refusals.begin();
  for (std::size_t i = 0; i <= outcomes.size(); ++i) {
    for (; refused != refusals.end() && refused->first == i; ++refused) emit(refused->second);
    if (i == outcomes.size()) break;
    std::copy_n(states.data() + i * position.size(), position.size(), position.begin());
    asked.mover = movers[i];
    emit(answer(table_, notation_, asked, outcomes[i], style_));
    if (outcomes[i] == Outcome::Illegal) on_illegal(position);
  }
}

}  // namespace posdb
