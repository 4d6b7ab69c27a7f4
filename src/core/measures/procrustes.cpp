#include "core/measures/procrustes.h"

#include <Eigen/Eigenvalues>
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
      : reference(size, size),
        other(size, size),
        joined(Eigen::MatrixXd::Zero(2 * size, 2 * size)),
        solver(2 * size) {}

  Eigen::MatrixXd reference;
  Eigen::MatrixXd other;
  Eigen::MatrixXd joined;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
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
  // The eigenvalues of [0 M'; M 0] are M's singular values, with both signs. Those of M'M would
  // lose half the digits; Eigen's SVDs are several times slower, or add megabytes to the library.
  const Eigen::Index size = w.other.rows();
  w.joined.bottomLeftCorner(size, size) = w.reference.transpose().lazyProduct(w.other);
  w.solver.compute(w.joined, Eigen::EigenvaluesOnly);
  return std::clamp(2 - w.solver.eigenvalues().cwiseAbs().sum(), 0.0, 2.0);
}

}  // namespace embedqc
