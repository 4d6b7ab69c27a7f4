#include "core/engine/measure.h"

#include <algorithm>
#include <stdexcept>

#include "core/buffer.h"

namespace embedqc {
namespace {

std::map<std::string, MeasureMaker>& registry() {
  static std::map<std::string, MeasureMaker> makers;
  return makers;
}

// Large arrays are cleared on all threads, because the first touch of fresh memory is slow.
void clear(Span<double> values, const Driver& driver) {
  if (values.size() <= kHugePage) return std::fill(values.begin(), values.end(), 0);
  driver.stage(0, 0).run(values.size(), kHugePage, [&](Tasks& tasks) {
    while (const auto block = tasks.next()) std::fill_n(&values[block->begin], block->size(), 0);
  });
}

}  // namespace

Registration::Registration(const char* name, MeasureMaker maker) { registry()[name] = maker; }

MeasureMaker measure_named(const std::string& name) {
  const auto found = registry().find(name);
  if (found == registry().end()) throw std::invalid_argument("unknown measure: " + name);
  return found->second;
}

Span<const Index> Setup::option_list(const std::string& name) const {
  const auto found = request_.options.find(name);
  if (found == request_.options.end()) throw std::invalid_argument("missing option: " + name);
  return found->second;
}

Index Setup::option(const std::string& name) const {
  const Span<const Index> values = option_list(name);
  if (values.size() != 1) throw std::invalid_argument("not a single number: " + name);
  return values[0];
}

PerSpace<double> Setup::sums(const std::string& name, std::size_t rows, const Columns& columns,
                             In spaces) const {
  PerSpace<double> arrays =
      declare<double>({request_.measure, kData, Output::Kind::kSums, name, rows, columns}, spaces);
  for (const Strided<double>& array : arrays) {
    clear({array.data, array.stride * columns.count}, driver_);
  }
  return arrays;
}

}  // namespace embedqc
