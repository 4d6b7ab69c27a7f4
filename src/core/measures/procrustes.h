// The Procrustes dissimilarity of two patches. Eigen stays inside procrustes.cpp, which is built
// for the baseline instruction set only.
#pragma once

#include <cstddef>
#include <memory>

namespace embedqc {

// One thread's workspace, for finite size x size matrices of distances.
class Procrustes {
 public:
  explicit Procrustes(std::size_t size);
  Procrustes(const Procrustes&) = delete;
  Procrustes& operator=(const Procrustes&) = delete;
  ~Procrustes();

  // Both take a row-major matrix.
  void set_reference(const double* distances);
  // From 0, the same shape as the reference, to 2.
  double dissimilarity(const double* distances);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace embedqc
