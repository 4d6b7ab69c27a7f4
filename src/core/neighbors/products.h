// Products of dense matrices, which are stored by rows.
#pragma once

#include <cstddef>

#include "core/buffer.h"
#include "core/kernels/kernels.h"
#include "core/parallel/driver.h"

namespace embedqc {

// Rows are multiplied this many at a time, which stay in cache.
constexpr std::size_t kRowsAtOnce = 8 * kTileRows;

// A matrix whose columns are a multiple of kColumnStep, packed to be the right side of products.
class Factor {
 public:
  Factor() = default;
  Factor(const Buffer<double>& matrix, std::size_t columns, const Kernels& kernels);

  // Writes the first products.stride columns, again a multiple of kColumnStep.
  void multiply(const double* rows, std::size_t count, Strided<double> products) const;
  Buffer<double> multiply(const Buffer<double>& rows, const Driver& driver) const;

 private:
  const Kernels* kernels_ = nullptr;
  std::size_t inner_ = 0;
  std::size_t columns_ = 0;
  std::size_t width_ = 0;
  Buffer<double> panels_;
};

Buffer<double> transposed(const Buffer<double>& matrix, std::size_t columns);

}  // namespace embedqc
