#include "core/neighbors/products.h"

#include <algorithm>

namespace embedqc {

Factor::Factor(const Buffer<double>& matrix, std::size_t columns, const Kernels& kernels)
    : kernels_(&kernels),
      inner_(matrix.size() / columns),
      columns_(columns),
      width_(2 * kernels.vector_bytes / sizeof(double)),
      panels_(matrix.size()) {
  double* next = panels_.data();
  for (std::size_t first = 0; first < columns; first += width_) {
    for (std::size_t at = first; at < matrix.size(); at += columns) {
      next = std::copy_n(&matrix[at], width_, next);
    }
  }
}

void Factor::multiply(const double* rows, std::size_t count, Strided<double> products) const {
  kernels_->fused_products({panels_.data(), products.stride / width_, inner_},
                           {{rows, inner_}, count}, products);
}

Buffer<double> Factor::multiply(const Buffer<double>& rows, const Driver& driver) const {
  Buffer<double> products(rows.size() / inner_ * columns_);
  driver.run(rows.size() / inner_, kRowsAtOnce, [&](Tasks& tasks) {
    while (const auto block = tasks.next()) {
      multiply(&rows[block->begin * inner_], block->size(),
               {&products[block->begin * columns_], columns_});
    }
  });
  return products;
}

Buffer<double> transposed(const Buffer<double>& matrix, std::size_t columns) {
  constexpr std::size_t kRows = kCacheLine / sizeof(double);
  const std::size_t rows = matrix.size() / columns;
  Buffer<double> result(matrix.size());
  for (std::size_t first = 0; first < rows; first += kRows) {
    for (std::size_t k = 0; k < columns; ++k) {
      for (std::size_t i = first; i < std::min(rows, first + kRows); ++i) {
        result[k * rows + i] = matrix[i * columns + k];
      }
    }
  }
  return result;
}

}  // namespace embedqc
