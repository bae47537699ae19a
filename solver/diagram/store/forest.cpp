#include "solver/diagram/store/forest.h"

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

void Forest::split(std::span<const Scores> wholes, std::span<const std::size_t> states,
                   std::span<Scores> parts) const {
  constexpr std::size_t kGrain = 1 << 13;
  parallel_ranges(wholes.size(), kGrain / states.size() + 1,
                  [&](std::size_t begin, std::size_t end) {
                    with_shape([&](auto shape) {
                      prefetching(
                          end - begin, [&](std::size_t i) { prefetch(wholes[begin + i]); },
                          [&](std::size_t i) {
                            Scores* row = &parts[(begin + i) * states.size()];
                            for (const std::size_t state : states)
                              *row++ = child(shape, wholes[begin + i], state);
                          });
                    });
                  });
}

}  // namespace posdb::diagram
