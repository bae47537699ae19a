#include "solver/frontier/ranks.h"

#include <fmt/format.h>

#include <map>

#include "solver/frontier/forecast.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"

namespace posdb::frontier {
namespace {

/// An order is one of these, the stones of its tier, and two numbers.
enum class Order : std::uint8_t { Open, Solve, Take, Give };

ByteWriter order_for(Order order, int stones, std::size_t first, std::size_t second) {
  ByteWriter out;
  for (const std::size_t number :
       {static_cast<std::size_t>(order), static_cast<std::size_t>(stones), first, second})
    out.varint(number);
  return out;
}

Bytes read_bytes(ByteReader& in) {
  const ByteView bytes = in.sized();
  return {bytes.begin(), bytes.end()};
}

void write_rules(ByteWriter& out, const LineRules& rules) {
  out.list(std::array{rules.cells, static_cast<int>(rules.misere), rules.searched_cells});
  out.list(rules.lines);
  out.varint(rules.group.members().size());
  for (const Symmetry& symmetry : rules.group.members()) out.list(symmetry.images());
}

LineRules read_rules(ByteReader& in) {
  const std::vector<int> numbers = in.list<int>();
  std::vector<Mask> lines = in.list<Mask>();
  std::vector<std::vector<int>> symmetries(in.length());
  for (auto& images : symmetries) images = in.list<int>();
  LineRules rules(numbers.at(0), numbers.at(1) != 0, std::move(lines), SymmetryGroup(symmetries));
  rules.searched_cells = numbers.at(2);
  return rules;
}

/// Sends nothing, and returns what each rank has sent.
std::vector<Bytes> receive(Communicator& communicator) {
  std::vector<Bytes> received;
  communicator.exchange(std::vector<Bytes>(communicator.size()), received);
  return received;
}

Bytes from_leader(Communicator& communicator) { return std::move(receive(communicator)[0]); }

class Follower {
 public:
  Follower(Communicator& communicator, const LineRules& rules, int leaders_threads,
           MemoryBudget& budget, const JobControl& signals)
      : communicator_(communicator),
        rules_(rules),
        budget_(budget),
        signals_(signals),
        quota_(tier_quota(rules, budget, Partition::reserve(leaders_threads))),
        partition_(communicator, rules, available_kernels().front(), leaders_threads, budget) {}

  void obey(ByteView message) {
    ByteReader in(message);
    const auto order = static_cast<Order>(in.varint());
    const int stones = in.integer();
    const ChunkRange range{in.varint(), in.varint()};
    switch (order) {
      case Order::Open:
        return open(stones, range.end);
      case Order::Solve:
        return solve(stones, range);
      case Order::Take:
        return take(tiers_.at(stones), range, in);
      case Order::Give:
        return give(tiers_.at(stones), range);
    }
  }

 private:
  void open(int stones, std::size_t blocks_in_chunk) {
    tiers_.erase(stones + 2);
    tiers_.try_emplace(
        stones, TierIndex(rules_.group, rules_.cells, stones, budget_), blocks_in_chunk, quota_,
        [this] { return temporary_file(budget_.spill_folder()); }, budget_);
  }

  void solve(int stones, ChunkRange round) {
    const auto solved = partition_.solve(
        tiers_.at(stones), stones == rules_.cells ? nullptr : &tiers_.at(stones + 1), round);
    ByteWriter out;
    out.varint(static_cast<std::uint64_t>(signals_.stopping()));
    out.varint(partition_.take_traffic());
    for (const auto& [counts, content] : solved) {
      out.list(counts);
      out.sized(content.bytes);
      out.list(content.breaks);
    }
    reply(out.take());
  }

  void take(SolvedTier& tier, ChunkRange range, ByteReader& in) {
    const std::vector<std::size_t> own = partition_.own_chunks(tier, range);
    std::vector<Bytes> pieces(own.size());
    for (Bytes& piece : pieces) piece = read_bytes(in);
    parallel_each(own.size(), [&](std::size_t i) { tier.add_piece(own[i], std::move(pieces[i])); });
  }

  void give(SolvedTier& tier, ChunkRange range) {
    const std::vector<std::size_t> own = partition_.own_chunks(tier, range);
    std::vector<Bytes> pieces(own.size());
    parallel_each(own.size(), [&](std::size_t i) { pieces[i] = tier.piece(own[i]); });
    ByteWriter out;
    for (const Bytes& piece : pieces) out.sized(piece);
    reply(out.take());
  }

  void reply(Bytes message) {
    std::vector<Bytes> sent(communicator_.size());
    std::vector<Bytes> received;
    sent[0] = std::move(message);
    communicator_.exchange(sent, received);
  }

  Communicator& communicator_;
  const LineRules& rules_;
  MemoryBudget& budget_;
  const JobControl& signals_;
  std::size_t quota_;
  Partition partition_;
  std::map<int, SolvedTier> tiers_;
};

}  // namespace

Followers::Followers(Communicator& communicator, const LineRules& rules, const Kernel& kernel,
                     MemoryBudget& budget)
    : communicator_(communicator), partition_(communicator, rules, kernel, thread_count(), budget) {
  ByteWriter out;
  out.varint(thread_count());
  out.varint(communicator.asked().threads);
  out.varint(communicator.asked().memory);
  out.text(budget.spill_folder());
  write_rules(out, rules);
  send_to_all(out.bytes());
}

void Followers::send_to_all(const Bytes& order) {
  std::vector<Bytes> received;
  communicator_.exchange(std::vector(communicator_.size(), order), received);
}

/// In the middle of an order, the others could not tell the next one from what they are waiting
/// for.
void Followers::or_end(const std::function<void()>& work) {
  try {
    work();
  } catch (...) {
    communicator_.end("");
    throw;
  }
}

void Followers::open(int stones, std::size_t blocks_in_chunk) {
  send_to_all(order_for(Order::Open, stones, 0, blocks_in_chunk).take());
}

std::vector<SolvedChunk> Followers::solve(SolvedTier& tier, SolvedTier* above, std::size_t first,
                                          JobControl& control) {
  const ChunkRange round = partition_.round_from(tier, first, tier.chunks());
  std::vector<SolvedChunk> own;
  std::vector<Bytes> replies;
  or_end([&] {
    send_to_all(order_for(Order::Solve, tier.index().stones(), round.first, round.end).take());
    own = partition_.solve(tier, above, round);
    replies = receive(communicator_);
  });
  std::vector<ByteReader> from(replies.begin(), replies.end());
  for (ByteReader& in : std::span(from).subspan(1)) {
    if (in.varint() != 0) control.stop();
    traffic_ += in.varint();
    traffic_ += in.rest().size();
  }
  std::vector<SolvedChunk> all(round.end - round.first);
  for (std::size_t i = 0, next = 0; i < all.size(); ++i) {
    if (const int owner = partition_.owner(tier, first + i); owner == 0) {
      all[i] = std::move(own[next++]);
    } else {
      std::ranges::copy(from[owner].list<std::uint64_t>(), all[i].counts.begin());
      all[i].content = {read_bytes(from[owner]), from[owner].list<std::size_t>()};
    }
  }
  return all;
}

void Followers::scatter(SolvedTier& tier, std::size_t count,
                        const std::function<Bytes(std::size_t)>& piece) {
  for (ChunkRange round; round.end < count;) {
    round = partition_.round_from(tier, round.end, count);
    std::vector<Bytes> pieces(round.end - round.first);
    parallel_each(pieces.size(), [&](std::size_t i) {
      pieces[i] = piece(round.first + i);
      if (partition_.owner(tier, round.first + i) == 0)
        tier.add_piece(round.first + i, std::exchange(pieces[i], {}));
    });
    std::vector orders(communicator_.size(),
                       order_for(Order::Take, tier.index().stones(), round.first, round.end));
    for (std::size_t i = 0; i < pieces.size(); ++i)
      orders[partition_.owner(tier, round.first + i)].sized(pieces[i]);
    std::vector<Bytes> sent(orders.size());
    std::ranges::transform(orders, sent.begin(), &ByteWriter::take);
    communicator_.exchange(sent, pieces);
  }
  gathered_[tier.index().stones()] = count;
}

void Followers::gather(SolvedTier& tier, std::size_t count) {
  for (std::size_t& done = gathered_[tier.index().stones()]; done < count;) {
    const ChunkRange round = partition_.round_from(tier, done, count);
    const std::vector<std::size_t> own = partition_.own_chunks(tier, round);
    std::vector<Bytes> replies;
    or_end([&] {
      send_to_all(order_for(Order::Give, tier.index().stones(), round.first, round.end).take());
      // While the others pack theirs. Left to the background, it would hold them all up again.
      parallel_each(own.size(), [&](std::size_t i) { tier.file_chunk(own[i]); });
      replies = receive(communicator_);
    });
    for (std::vector<ByteReader> from(replies.begin(), replies.end()); done < round.end; ++done) {
      if (const int owner = partition_.owner(tier, done); owner != 0)
        tier.file_piece(done, from[owner].sized());
    }
  }
}

void follow(Communicator& communicator, const JobControl& signals) {
  try {
    const Bytes first = from_leader(communicator);
    ByteReader in(first);
    const int leaders_threads = in.integer();
    const Resources resources = communicator.share(
        {.threads = in.integer(), .memory = in.varint(), .spill_folder = in.text()});
    const LineRules rules = read_rules(in);
    run_job(resources, [&](MemoryBudget& budget, JobControl& /*control*/) {
      for (Follower follower(communicator, rules, leaders_threads, budget, signals);;)
        follower.obey(from_leader(communicator));
    });
  } catch (const std::exception& error) {
    communicator.end(fmt::format("rank {}: {}", communicator.rank(), error.what()));
  }
}

}  // namespace posdb::frontier
