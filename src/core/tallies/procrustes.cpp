#include "core/tallies/procrustes.h"

#include <Eigen/SVD>
#include <algorithm>

namespace embedqc {
namespace {

// Centers the columns and scales to unit norm. Returns false for a collapsed patch.
bool standardize(const double* distances, Eigen::MatrixXd& shape) {
  shape = Eigen::Map<const Eigen::MatrixXd>(distances, shape.rows(), shape.cols()).transpose();
  const double largest = shape.maxCoeff();
  if (largest == 0) return false;
  shape /= largest;  // so that the squares in the norm neither overflow nor vanish
  for (Eigen::Index column = 0; column < shape.cols(); ++column) {
    shape.col(column).array() -= shape.col(column).mean();
  }
  shape /= shape.norm();
  return true;
}

}  // namespace

struct Procrustes::Workspace {
  explicit Workspace(Eigen::Index size)
      : reference(size, size), other(size, size), product(size, size), svd(size, size) {}

  Eigen::MatrixXd reference;
  Eigen::MatrixXd other;
  Eigen::MatrixXd product;
  // Square matrices need no preconditioner, and each one adds megabytes to the library.
  Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd;
  bool reference_has_shape = false;
};

Procrustes::Procrustes(std::size_t size)
    : workspace_(std::make_unique<Workspace>(static_cast<Eigen::Index>(size))) {}

Procrustes::~Procrustes() = default;

void Procrustes::set_reference(const double* distances) {
  workspace_->reference_has_shape = standardize(distances, workspace_->reference);
}

double Procrustes::dissimilarity(const double* distances) {
  Workspace& w = *workspace_;
  const bool has_shape = standardize(distances, w.other);
  if (!has_shape || !w.reference_has_shape) return has_shape == w.reference_has_shape ? 0 : 2;
  w.product = w.reference.transpose().lazyProduct(w.other);
  return std::clamp(2 * (1 - w.svd.compute(w.product).singularValues().sum()), 0.0, 2.0);
}

}  // namespace embedqc
