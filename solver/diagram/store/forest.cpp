#include "solver/diagram/store/forest.h"

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

void Forest::split(std::span<const Pair> pairs, std::span<const std::size_t> states,
                   std::span<Pair> parts) const {
  constexpr std::size_t kGrain = 1 << 13;
  parallel_ranges(pairs.size(), kGrain / states.size() + 1,
                  [&](std::size_t begin, std::size_t end) {
                    with_shape([&](auto shape) {
                      pipeline(
                          end - begin, [&](std::size_t i) { prefetch(pairs[begin + i]); },
                          [&](std::size_t i) {
                            Pair* row = &parts[(begin + i) * states.size()];
                            for (const std::size_t state : states)
                              *row++ = child(shape, pairs[begin + i], state);
                          });
                    });
                  });
}

}  // namespace posdb::diagram
