// R's entry points to what the verdict rests on. R/measure-islands.R describes the survey's values.
#include <Rcpp.h>

#include <algorithm>
#include <vector>

#include "core/engine/comparison.h"
#include "core/islands/survey.h"
#include "core/measures/novelty.h"
#include "r_driver.h"
#include "r_values.h"

using embedqc::Index;
using Rcpp::Named;
namespace islands = embedqc::islands;

namespace {

int to_number(Index index) {
  return index == islands::kNone ? NA_INTEGER : static_cast<int>(index + 1);
}

Rcpp::IntegerVector to_numbers(const islands::Points& indices) {
  Rcpp::IntegerVector numbers = embedqc::unfilled<INTSXP>(indices.size());
  std::transform(indices.begin(), indices.end(), numbers.begin(), to_number);
  return numbers;
}

Rcpp::List to_columns(const std::vector<islands::Gap>& gaps) {
  const auto column = [&](auto member) {
    std::vector<std::decay_t<decltype(islands::Gap{}.*member)>> values;
    values.reserve(gaps.size());
    for (const islands::Gap& gap : gaps) values.push_back(gap.*member);
    return values;
  };
  using islands::Gap;
  return Rcpp::List::create(
      Named("from") = to_numbers(column(&Gap::from)), Named("to") = to_numbers(column(&Gap::to)),
      Named("links") = column(&Gap::links), Named("outward") = column(&Gap::outward),
      Named("focus") = column(&Gap::focus), Named("passage") = column(&Gap::passage),
      Named("dip") = column(&Gap::dip), Named("clearance") = column(&Gap::clearance));
}

Rcpp::List to_columns(const std::vector<islands::Stretch>& stretches) {
  std::vector<islands::Gap> gaps;
  Rcpp::List points(stretches.size());
  for (const islands::Stretch& stretch : stretches) {
    points[gaps.size()] = to_numbers(stretch.points);
    gaps.push_back(stretch.gap);
  }
  Rcpp::List columns = to_columns(gaps);
  columns.push_back(points, "points");
  return columns;
}

Rcpp::List to_list(const islands::Survey& survey) {
  Rcpp::List specks(survey.specks.size());
  std::transform(survey.specks.begin(), survey.specks.end(), specks.begin(), to_numbers);
  return Rcpp::List::create(
      Named("disorder") = survey.disorder, Named("island") = to_numbers(survey.islands.of),
      Named("specks") = specks, Named("gaps") = to_columns(survey.gaps),
      Named("cuts") = to_columns(survey.cuts), Named("bridges") = to_columns(survey.bridges),
      Named("home") = to_numbers(survey.home), Named("layer") = to_numbers(survey.mixing.layer),
      Named("among") = to_numbers(survey.mixing.among));
}

embedqc::NeighborLists first_of(SEXP idx, int k) {
  return {embedqc::to_lists(idx).numbers, static_cast<std::size_t>(k)};
}

}  // namespace

// `lists` holds the `idx` of the `lists` measure for the engine's first spaces, of which the first
// `k` columns are read. `batches` are numbered from 1, without gaps. `across` is empty, or holds
// each map's lists across the batches.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_survey_maps(SEXP engine, const Rcpp::List& lists, int k, SEXP batches,
                           const Rcpp::List& across, bool is_angular, const Rcpp::List& driver) {
  const embedqc::Comparison& comparison = *Rcpp::XPtr<embedqc::Comparison>(engine).checked_get();
  const auto listed = [&](R_xlen_t space) {
    islands::Listed found{comparison.space(space), first_of(lists[space], k)};
    if (space > 0 && across.size() > 0) {
      found.integration = {first_of(across[space - 1], k), is_angular};
    }
    return found;
  };
  std::vector<islands::Listed> maps;
  for (R_xlen_t space = 1; space < lists.size(); ++space) maps.push_back(listed(space));
  const std::vector<islands::Survey> surveys = islands::survey_maps(
      listed(0), maps, embedqc::Groups(embedqc::to_indices(batches)), embedqc::make_driver(driver));

  Rcpp::List values(surveys.size());
  for (R_xlen_t map = 0; map < values.size(); ++map) values[map] = to_list(surveys[map]);
  return values;
}

// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_count_foreign(SEXP lists, SEXP batches) {
  return islands::count_foreign(embedqc::to_lists(lists),
                                embedqc::Groups(embedqc::to_indices(batches)));
}

// `novelty` reads all of the data's `lists`, and `novel` their first `k`. `peers` may be NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_novelty(SEXP engine, SEXP lists, int k, SEXP projected, SEXP peers,
                       const Rcpp::List& driver) {
  const embedqc::Space& data =
      Rcpp::XPtr<embedqc::Comparison>(engine).checked_get()->space(embedqc::kData);
  const embedqc::Driver threads = embedqc::make_driver(driver);
  const std::vector<double> novelty = embedqc::novelty(data, embedqc::to_lists(lists), threads);
  const std::vector<bool> novel = embedqc::find_novel(
      data, first_of(lists, k), embedqc::to_indices(projected),
      Rf_isNull(peers) ? embedqc::NeighborLists{} : embedqc::to_lists(peers), threads);
  return Rcpp::List::create(Named("novelty") = novelty, Named("novel") = novel);
}
