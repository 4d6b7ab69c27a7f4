#include "r_space.h"

#include <numeric>
#include <stdexcept>
#include <string>

#include "core/spaces/metrics.h"
#include "core/spaces/stored_space.h"
#include "r_values.h"

namespace embedqc {
namespace {

SparseLines sparse_rows(const SparseMatrix& matrix) {
  // R does not see this copy, and so would keep its own garbage beside it.
  constexpr std::size_t kManyEntries = std::size_t{1} << 23;
  SparseView columns = matrix.view();
  if (columns.starts.back() > kManyEntries) {
    Rcpp::unwindProtect([] {
      R_gc();
      return R_NilValue;
    });
  }
  SparseLines rows = SparseLines::gather(matrix.rows(), matrix.columns(),
                                         [&](auto visit) { matrix.for_entries(visit); });
  rows.across = std::move(columns);
  return rows;
}

template <typename Coordinates>
std::unique_ptr<Space> metric_space(Coordinates coordinates, const std::string& metric,
                                    const Kernels& kernels) {
  const auto norm = [&](Norm norm) { return norm_space(std::move(coordinates), norm, kernels); };
  const auto angle = [&](Angle angle) {
    return angle_space(std::move(coordinates), angle, kernels);
  };
  if (metric == "euclidean") return norm(Norm::kEuclidean);
  if (metric == "manhattan") return norm(Norm::kManhattan);
  if (metric == "cosine") return angle(Angle::kCosine);
  if (metric == "correlation") return angle(Angle::kCorrelation);
  throw std::invalid_argument("unknown metric: " + metric);
}

template <Layout kLayout>
std::unique_ptr<Space> stored_space(const Rcpp::List& space, Index n) {
  std::vector<Index> rows;
  if (space.containsElementNamed("rows")) rows = to_indices(space["rows"]);
  if (rows.empty()) {
    rows.resize(n);
    std::iota(rows.begin(), rows.end(), 0);
  }
  return with_values(space["values"], [&](const auto* values) -> std::unique_ptr<Space> {
    using Value = std::decay_t<decltype(*values)>;
    return std::make_unique<StoredSpace<Value, kLayout>>(values, std::move(rows));
  });
}

}  // namespace

const Kernels& chosen_kernels(const Rcpp::List& settings) {
  return kernels_named(Rcpp::as<std::string>(settings["simd"]));
}

std::unique_ptr<GraphSpace> make_graph_space(const Rcpp::List& space) {
  const Rcpp::List graph = space["values"];
  const std::vector<Index> neighbors = to_indices(graph["index"]);
  const auto lengths = Rcpp::as<std::vector<double>>(graph["distance"]);
  return std::make_unique<GraphSpace>(Rcpp::as<Index>(space["n"]), neighbors, lengths);
}

std::unique_ptr<Space> make_space(const Rcpp::List& space, const Kernels& kernels) {
  const auto kind = Rcpp::as<std::string>(space["kind"]);
  const auto metric = Rcpp::as<std::string>(space["metric"]);
  const auto n = Rcpp::as<Index>(space["n"]);
  if (kind == "graph") return make_graph_space(space);
  if (kind == "dist") return stored_space<Layout::kTriangle>(space, n);
  if (kind == "matrix") return stored_space<Layout::kSquare>(space, n);
  if (kind != "dense" && kind != "sparse") throw std::invalid_argument("unknown space: " + kind);
  try {
    if (kind == "sparse")
      return metric_space(sparse_rows(SparseMatrix(space["values"])), metric, kernels);
    const auto columns = Rcpp::as<std::size_t>(space["dims"]);
    return with_values(space["values"], [&](const auto* values) {
      return metric_space(matrix_reader(values, n, columns), metric, kernels);
    });
  } catch (const std::domain_error& problem) {
    throw std::domain_error("Can't measure distances in " + Rcpp::as<std::string>(space["label"]) +
                            ": " + problem.what());
  }
}

}  // namespace embedqc
