// R's entry points to the measures of groups. Groups and batches are numbered from 1, without gaps.
#include <Rcpp.h>

#include <optional>
#include <string>

#include "core/engine/comparison.h"
#include "core/measures/centroids.h"
#include "core/measures/group_links.h"
#include "core/measures/layout.h"
#include "r_driver.h"
#include "r_values.h"

using embedqc::Angle;
using embedqc::Centroids;
using embedqc::Driver;
using embedqc::Groups;
using embedqc::to_indices;
using embedqc::to_lists;
using Rcpp::Named;

namespace {

// NULL for groups that are not paired.
Rcpp::RObject to_matrix(const embedqc::PairTable<double>& table) {
  if (table.groups() == 0) return R_NilValue;
  Rcpp::NumericVector matrix = embedqc::unfilled(table.groups(), table.groups());
  const embedqc::Strided<double> columns = embedqc::columns_of(matrix);
  for (std::size_t g = 0; g < table.groups(); ++g) {
    for (std::size_t h = 0; h < table.groups(); ++h) columns[h][g] = table[g][h];
  }
  return static_cast<SEXP>(matrix);
}

// Nothing unless `space` holds sparse coordinates under a metric whose centroids are means.
std::optional<Centroids> centroids_if_sparse(const Rcpp::List& space, const embedqc::Space& built,
                                             const Groups& groups, const Driver& driver) {
  const embedqc::SparseLines* const rows = built.sparse_rows();
  if (rows == nullptr) return std::nullopt;
  const auto metric = Rcpp::as<std::string>(space["metric"]);
  std::optional<Angle> angle;
  if (metric == "cosine") angle = Angle::kCosine;
  if (metric == "correlation") angle = Angle::kCorrelation;
  if (!angle && metric != "euclidean") return std::nullopt;
  return embedqc::sparse_centroids(*rows, built.scale(), angle, groups, driver);
}

}  // namespace

// `space` is the engine's input number `position`. Gives NULL if a distance is infinite.
// [[Rcpp::export(rng = false)]]
SEXP cpp_centroids(SEXP engine, int position, const Rcpp::List& space, SEXP labels, bool paired,
                   const Rcpp::List& driver) {
  const embedqc::Comparison& comparison = *Rcpp::XPtr<embedqc::Comparison>(engine).checked_get();
  const embedqc::Space& built = comparison.space(position - 1);
  const Groups groups(to_indices(labels), paired);
  const Driver whole = embedqc::make_driver(driver);
  const Driver setup = whole.stage(0, 0.5);

  const std::optional<embedqc::Positions> positions = built.positions();
  std::optional<Centroids> centroids =
      positions && positions->norm == embedqc::Norm::kEuclidean
          ? embedqc::dense_centroids(*positions, built.scale(), groups, *comparison.kernels, setup)
          : centroids_if_sparse(space, built, groups, setup);
  if (!centroids) centroids = embedqc::implied_centroids(built, groups, setup);
  if (!centroids) return R_NilValue;

  const auto summary = embedqc::summarize(*centroids, groups, whole.stage(0.5, 1));
  return Rcpp::List::create(Named("nearer") = to_matrix(summary.nearer),
                            Named("distance") = to_matrix(summary.distance),
                            Named("own") = summary.own);
}

// `data` and `map` are the `idx` of the `lists` measure, for all points.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_group_links(SEXP data, SEXP map, SEXP labels, bool paired, SEXP batches,
                           const Rcpp::List& driver) {
  const embedqc::GroupLinks links =
      embedqc::group_links(to_lists(data), to_lists(map), Groups(to_indices(labels), paired),
                           Groups(to_indices(batches)), embedqc::make_driver(driver));
  return Rcpp::List::create(
      Named("in_map") = to_matrix(links.in_map), Named("in_data") = to_matrix(links.in_data),
      Named("inside_map") = links.inside_map, Named("inside_data") = links.inside_data,
      Named("kept_if_shuffled") = links.kept_if_shuffled, Named("pieces") = links.pieces,
      Named("torn") = links.torn, Named("kept") = links.kept, Named("misplaced") = links.misplaced,
      Named("piece") = links.piece);
}

// `data` and `map` are the `distance` of `cpp_centroids()`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_compare_layouts(SEXP data, SEXP map, const Rcpp::List& driver) {
  const auto groups = static_cast<std::size_t>(Rf_nrows(data));
  const embedqc::Layouts layouts = embedqc::compare_layouts(
      {REAL_RO(data), groups}, {REAL_RO(map), groups}, groups, embedqc::make_driver(driver));
  return Rcpp::List::create(Named("overall") = layouts.overall,
                            Named("by_group") = layouts.by_group);
}
