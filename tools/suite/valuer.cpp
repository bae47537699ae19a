#include "tools/suite/valuer.h"

#include "formats/notation/value_text.h"
#include "generator/value/thermograph.h"

namespace posdb::suite {

std::vector<Example> Valuer::with_values(std::span<const Example> examples) {
  std::vector<Example> valued(examples.begin(), examples.end());
  for (Example& example : valued) {
    const ValueId value = calculator_.value(game_, example.position);
    std::shared_ptr<const Valuation>& known = known_[value];
    if (!known) {
      const Heat heat = heat_of(calculator_.values(), value);
      known = std::make_shared<const Valuation>(Valuation{spell(calculator_.values(), value),
                                                          heat.mean.approximately(),
                                                          heat.temperature.approximately()});
    }
    example.valuation = known;
  }
  return valued;
}

}  // namespace posdb::suite
