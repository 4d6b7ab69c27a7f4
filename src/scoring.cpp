// R's entry points to the scoring passes: each allocates the results and hands them to the core.
#include <Rcpp.h>

#include "core/tallies/coranking_matrix.h"
#include "core/tallies/curves.h"
#include "core/tallies/dissimilarity.h"
#include "core/tallies/distance_sums.h"
#include "core/tallies/spearman.h"
#include "r_driver.h"
#include "r_space.h"
#include "r_values.h"

using embedqc::columns_of;
using embedqc::Comparison;
using embedqc::zeros;
using Rcpp::List;
using Rcpp::Named;
using Rcpp::NumericVector;

namespace {

NumericVector new_tie_shares(const Comparison& comparison) {
  return zeros(comparison.points.size(), comparison.spaces.size());
}

void name_columns(NumericVector& matrix, const Rcpp::CharacterVector& names) {
  matrix.attr("dimnames") = List::create(R_NilValue, names);
}

// Allocates one embedding's tally and points `out` at it. What was not asked for has no columns.
List new_curve_tally(const Comparison& comparison, const embedqc::CurveOptions& options,
                     embedqc::EmbeddingCurves& out) {
  const std::size_t ranks = comparison.size() - 1;
  const std::size_t scored = comparison.points.size();
  const std::size_t moments = options.moments ? 2 : 0;
  NumericVector totals = zeros(ranks, embedqc::kTotalColumns);
  name_columns(totals, {"embedding_below", "data_below", "both_equal", "embedding_excess",
                        "embedding_error", "data_excess", "data_error"});
  NumericVector hits = zeros(ranks, options.labels.empty() ? 0 : 1);
  NumericVector squared_misses = zeros(ranks, moments);
  NumericVector auc = zeros(scored, options.grid.empty() ? 0 : 1);
  Rcpp::IntegerVector overlaps = zeros<INTSXP>(scored, options.grid.size());
  NumericVector intrusions = zeros(scored, options.point_k.size());
  NumericVector extrusions = zeros(scored, options.point_k.size());
  NumericVector averages = zeros(scored, moments);

  out = {columns_of(totals),     auc.begin(),  columns_of(overlaps),       columns_of(intrusions),
         columns_of(extrusions), hits.begin(), columns_of(squared_misses), columns_of(averages)};
  return List::create(
      Named("sums") = List::create(Named("totals") = totals, Named("hits") = hits,
                                   Named("squared_misses") = squared_misses),
      Named("by_point") = List::create(
          Named("auc") = auc, Named("overlaps") = overlaps, Named("intrusions") = intrusions,
          Named("extrusions") = extrusions, Named("averages") = averages));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_tally_curves(const Rcpp::List& job, const Rcpp::List& options,
                            const Rcpp::List& driver) {
  const Comparison comparison = embedqc::make_comparison(job, driver);
  const embedqc::CurveOptions wanted{
      embedqc::to_indices(options["grid"], 0), embedqc::to_indices(options["point_k"], 0),
      embedqc::to_indices(options["labels"]), Rcpp::as<bool>(options["moments"])};

  NumericVector tie_shares = new_tie_shares(comparison);
  NumericVector data_hits = zeros(comparison.size() - 1, wanted.labels.empty() ? 0 : 1);
  embedqc::Curves curves{{}, data_hits.begin(), columns_of(tie_shares)};
  List embeddings;
  for (std::size_t e = 0; e < comparison.embeddings(); ++e) {
    embeddings.push_back(new_curve_tally(comparison, wanted, curves.embeddings.emplace_back()));
  }
  embedqc::tally_curves(comparison, wanted, curves, embedqc::make_driver(driver));
  return List::create(Named("embeddings") = embeddings, Named("data_hits") = data_hits,
                      Named("tie_shares") = tie_shares);
}

// `attributes` are set here, because R would copy the whole matrix to add them.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_coranking_matrix(const Rcpp::List& job, int max_rank, int bins,
                                const Rcpp::List& attributes, const Rcpp::List& driver) {
  NumericVector cells = embedqc::unfilled(bins, bins);
  const Comparison comparison = embedqc::make_comparison(job, driver);
  NumericVector tie_shares = new_tie_shares(comparison);
  embedqc::tally_coranking_matrix(comparison, max_rank, bins, cells.begin(), columns_of(tie_shares),
                                  embedqc::make_driver(driver));
  embedqc::set_attributes(cells, attributes);
  return List::create(Named("cells") = cells, Named("tie_shares") = tie_shares);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_dissimilarity(const Rcpp::List& job, int patch_size, bool patches_from_data,
                             const Rcpp::List& driver) {
  using embedqc::PatchSource;
  const Comparison comparison = embedqc::make_comparison(job, driver);
  NumericVector tie_shares = new_tie_shares(comparison);
  NumericVector values = zeros(comparison.points.size(), comparison.embeddings());
  try {
    embedqc::tally_dissimilarity(
        comparison, patch_size, patches_from_data ? PatchSource::kData : PatchSource::kEmbedding,
        columns_of(values), columns_of(tie_shares), embedqc::make_driver(driver));
  } catch (const embedqc::InfiniteDistance& infinite) {
    return embedqc::describe(infinite);
  }
  return List::create(Named("values") = values, Named("tie_shares") = tie_shares);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_distance_sums(const Rcpp::List& job, bool with_spearman, const Rcpp::List& driver) {
  const Comparison comparison = embedqc::make_comparison(job, driver);
  NumericVector tie_shares = new_tie_shares(comparison);
  List sums;
  std::vector<embedqc::Strided<double>> columns;
  for (std::size_t e = 0; e < comparison.embeddings(); ++e) {
    NumericVector matrix = zeros(comparison.points.size(), embedqc::kDistanceColumns);
    name_columns(matrix, {"mean_x", "mean_y", "spread_x", "spread_y", "covariation",
                          "squared_error", "sammon_error", "slope", "residual", "swapped_pairs"});
    sums.push_back(matrix);
    columns.push_back(columns_of(matrix));
  }

  const embedqc::Driver whole = embedqc::make_driver(driver);
  const double first_stage = with_spearman ? 0.4 : 1;
  try {
    embedqc::tally_distance_sums(comparison, columns, columns_of(tie_shares),
                                 whole.stage(0, first_stage));
  } catch (const embedqc::InfiniteDistance& infinite) {
    return embedqc::describe(infinite);
  }
  std::vector<double> spearman(comparison.embeddings(), NA_REAL);
  if (with_spearman) {
    spearman = embedqc::spearman_correlations(comparison, whole.stage(first_stage, 1));
  }
  return List::create(Named("sums") = sums, Named("spearman") = spearman,
                      Named("tie_shares") = tie_shares);
}
