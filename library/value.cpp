#include "posdb/value.h"

#include "formats/notation/value_text.h"
#include "generator/value/atomic_weight.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/watch.h"
#include "solver/value/calculator.h"

// A Value is its canonical text. That needs no store to outlive it, and so no lock and no global.

namespace posdb {
namespace {

/// For arithmetic on values that are known already, which no one watches.
class Arithmetic {
 public:
  ValueId read(const Value& value) { return calculator_.evaluate(value.str()).value; }
  Values& values() { return calculator_.values(); }

 private:
  static constexpr std::size_t kMemory = std::size_t{6} << 30;

  JobControl control_;
  value::Calculator calculator_{kMemory, control_};
};

}  // namespace

Value::Value(std::string_view expression, const RunOptions& options) {
  watch(options, [&](const Resources& resources) {
    run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
      control.begin("evaluating");
      value::Calculator calculator(budget.room(), control, thread_count());
      text_ = spell(calculator.values(), calculator.evaluate(expression).value);
    });
  });
}

Outcome Value::outcome() const {
  Arithmetic work;
  return work.values().outcome(work.read(*this));
}

std::optional<Value> Value::atomic_weight() const {
  Arithmetic work;
  const std::optional<ValueId> found = atomic_weight_of(work.values(), work.read(*this));
  if (!found) return std::nullopt;
  Value weight;
  weight.text_ = spell(work.values(), *found);
  return weight;
}

Value Value::operator-() const { return Value() - *this; }

Value Value::operator+(const Value& other) const {
  Arithmetic work;
  Value sum;
  sum.text_ = spell(work.values(), work.values().sum(work.read(*this), work.read(other)));
  return sum;
}

Value Value::operator-(const Value& other) const {
  Arithmetic work;
  Value difference;
  difference.text_ =
      spell(work.values(), work.values().difference(work.read(*this), work.read(other)));
  return difference;
}

std::partial_ordering Value::operator<=>(const Value& other) const {
  Arithmetic work;
  return work.values().compare(work.read(*this), work.read(other));
}

}  // namespace posdb
