// Holds a pass's outputs outside R, each under "measure/name/space".
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/engine/pass.h"

struct MemoryStorage : embedqc::Storage {
  double* doubles(const embedqc::Output& output) override { return add(values, output); }
  std::int32_t* integers(const embedqc::Output& output) override { return add(counts, output); }

  // Not cleared, so that a cell that no measure writes shows.
  template <typename T>
  static T* add(std::map<std::string, std::vector<T>>& arrays, const embedqc::Output& output) {
    auto& array = arrays[output.measure + "/" + output.name + "/" + std::to_string(output.space)];
    array.assign(output.rows * output.columns.count, -1);
    return array.data();
  }

  std::map<std::string, std::vector<double>> values;
  std::map<std::string, std::vector<std::int32_t>> counts;
};
