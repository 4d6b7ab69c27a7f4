exact_points <- 10000
default_sample <- 1000
# Counting triplets would add a third to the time, and the verdict needs none.
linear_distances <- c("stress", "rank_correlation")

#' Check a map, in plain words
#'
#' One call that says how far to trust a PCA, t-SNE or UMAP map: whether it is
#' sound, flawed or unfit, what its faults are, which of its islands are real,
#' and whether distances, spreads and densities can be read from it. It needs no
#' labels. With several maps, it says which is best.
#'
#' Neighbors and groups are scored for every point, exactly, from one search: as
#' by [neighbor_quality()] and [cluster_quality()]. The scores that need all
#' ranks, from [embedding_quality()] and [distance_quality()], are exact up to
#' 10,000 points and estimated from a `sample` above that. They take no account
#' of `within`, `projected` or `graph`.
#'
#' Where the data are coordinates, their first two principal components are
#' scored too, as a yardstick: under the cosine or the correlation, those of the
#' rows at unit length. It appears in the verdict and the figure, and not among
#' the embeddings in the tables.
#'
#' @section The verdict's words:
#' A map is **sound** if faults concern under 1% of its points, and otherwise
#' **flawed**. It is also flawed if a fifth of its islands and specks, and three
#' at least, are not separate in the data. It is **unfit** if faults concern
#' more than half of the points, or if it is near chance. [quality_findings()]
#' lists the faults. They are judged from each point's 10 nearest neighbors, so
#' the grade is the same for every `k` from 10, and with or without labels.
#' Under 20 points, or with a `k` under 5, there is none.
#'
#' Distances, spreads and densities are cautions, and do not enter the grade:
#' nearly every UMAP and t-SNE distorts them. Their limits are conventions, and
#' the numbers are printed beside them, cut off at two decimals.
#'
#' | Question | Score | Yes | Roughly |
#' |---|---|---|---|
#' | Large distances | `rank_correlation`, and `layout` if lower | 0.9 | 0.5 |
#' | Densities | `density` | 0.8 | 0.5 |
#' | Spreads | Each group's `width`, either way | under 1.5 | under 2 |
#'
#' A map of more than three axes gets none of these words. Maps are compared
#' only if they share a reference, and by their grades first. Of two with one
#' grade, one is called better if it leads by 0.01 and by more than the error of
#' any sample. That does not cover how maps vary from seed to seed;
#' [tune_embedding()] does.
#'
#' @section Batches and projected points:
#' With `within`, the tables gain `mixing`: the share of map neighbors from
#' other batches, over what the group's own mix of batches would give (without
#' labels, the whole data's). It is 1 if fully mixed, and `NA` in one batch.
#' Unlike groups that are laid on each other are an overlap, within a batch or
#' across two; to see that, the data must be uncorrected. Among maps of one
#' grade, one that trails the best `mixing` by over 0.15 ranks after the others.
#'
#' With `projected`, [point_quality()] gains `novelty`: a point's mean distance
#' to its neighbors in the data, over theirs to their own. `novel` says whether
#' it has no counterpart, judged with the projected points around it.
#'
#' @inheritParams neighbor_quality
#' @param labels A group for each point, in any form of [embedqc_inputs]. By
#'   default a Seurat object's identities, a SingleCellExperiment's
#'   `colLabels()`, or the `leiden` or `louvain` of an `.h5ad` file.
#' @param k Whole number: the neighbors of each point. By default 15, or a
#'   quarter of the points if that is less, as any map keeps most of more.
#' @param projected The points that were placed on a finished map: a logical
#'   vector, row numbers, row names, or a logical metadata column. All neighbors
#'   are then taken among the other points, in both spaces.
#' @param sample Whole number: the points from which the scores that need all
#'   ranks are estimated. By default all up to 10,000, and else 1,000.
#' @return A list of class `embedqc_check`, which [saveRDS()] keeps whole.
#'
#'   * `print()` gives the verdict, `plot()` one figure, [write_report()] a page
#'     to explore, and [methods_text()] a paragraph for a paper.
#'   * [repair_embedding()] makes a map truer.
#'   * [quality_table()] has the `verdict` and all scores of each embedding, and
#'     [island_quality()] says which islands are real.
#'   * [point_quality()] has each point's scores, [add_quality()] puts them into
#'     your object, and [plot_neighbors()] explains one point.
#'   * [quality_findings()], [group_quality()], [pair_quality()],
#'     [quality_curves()] and the other readers and plots take it too.
#' @examples
#' x <- mnist_digits$pixels
#' check <- check_embedding(
#'   x, list(Isomap = embed_isomap(x)),
#'   labels = mnist_digits$digit
#' )
#' check
#' quality_findings(check)
#' @export
check_embedding <- function(data, embeddings = NULL, ..., labels = NULL,
                            k = NULL, within = NULL, projected = NULL,
                            graph = NULL, metric = NULL,
                            embedding_metric = NULL, reference = NULL,
                            reference_dims = NULL, ties = "auto", sample = NULL,
                            seed = NULL, threads = NULL, progress = NULL,
                            backend = c("threads", "future"),
                            checkpoint = NULL) {
  common <- common_arguments()
  common$sample <- NULL
  comparison <- prepare_comparison(
    data, embeddings, common,
    labels = labels, within = within, takes_within = TRUE,
    default_labels = TRUE, projected = projected
  )
  comparison <- prepare_search(comparison, k, graph)
  scoring <- choose_sample(comparison, sample, seed)
  each_basis(comparison, function(part) run_with_yardstick(part, scoring))
}

#' @inheritParams run_check
#' @noRd
run_with_yardstick <- function(comparison, scoring) {
  yardstick <- yardstick_space(comparison)
  name <- utils::tail(make.unique(c(names(comparison$embeddings), "PCA")), 1)
  comparison$embeddings[[name]] <- yardstick
  check <- update_parts(run_check(comparison, scoring), function(part) {
    part$yardstick <- part$embeddings[[name]]
    if (!is.null(yardstick)) {
      part$yardstick$tallies$lists <- NULL
    }
    part$embeddings[[name]] <- NULL
    part
  })
  check$data$dominant <- dominant_column(comparison$data)
  check
}

#' The points on which the scores that need all ranks are computed
#' @param comparison List from `prepare_comparison()`.
#' @param sample,seed Any objects: the user's arguments.
#' @return A list from `choose_points()`.
#' @noRd
choose_sample <- function(comparison, sample, seed) {
  asked <- list(
    sample = sample %||% if (comparison$n > exact_points) default_sample,
    seed = comparison$seed %||% seed %||%
      saved_seed(sampled_folder(comparison))
  )
  choose_points(comparison$data, asked, comparison$ties == "random")
}

#' @inheritParams choose_sample
#' @noRd
sampled_folder <- function(comparison) {
  folder <- comparison$checkpoint
  if (!is.null(folder)) file.path(folder, "embedqc-sampled")
}

#' Search for every point's neighbors, then rank all others for some points
#' @param comparison List from `prepare_search()`, for all points.
#' @param scoring List from `choose_sample()`.
#' @param distances Character vector: the measures of distances to compute.
#' @noRd
run_check <- function(comparison, scoring, distances = linear_distances) {
  here <- environment()
  delayedAssign("inputs", local_engine(comparison, here))
  k <- comparison$k
  local <- c(
    neighbor_measures(comparison),
    if (nlevels(comparison$labels) > 1) {
      cluster_measures(comparison)
    } else {
      list_measure(comparison)
    },
    island_measure(comparison)
  )
  check <- new_result(comparison, "embedqc_check", local)

  ranking <- replace(comparison, names(scoring), scoring)
  ranking["checkpoint"] <- list(sampled_folder(comparison))
  has_inf <- \(x) is.na(x$dims) && max(x$values, na.rm = TRUE) == Inf
  finite <- !any(vapply(all_spaces(comparison), has_inf, NA))
  global <- c(
    ranking_measures(ranking, min(k, comparison$n - 2)),
    no_settings(setdiff(distances, if (!finite) "stress"))
  )
  sampled <- new_result(ranking, "embedqc_quality", global)
  sampled <- without_bulk(replace(sampled, "names", list(NULL)))
  # Neither run may start if the other's checkpoint is going to be refused.
  check_resumable(check, comparison$checkpoint)
  check_resumable(sampled, ranking$checkpoint)

  check <- run_measures(
    check, comparison, "Finding neighbors", search_seconds(comparison, k),
    advice = "A {.arg checkpoint} saves its progress.",
    inputs = inputs
  )
  check$sampled <- run_measures(
    sampled, ranking, "Ranking points",
    inputs = inputs
  )
  check
}

kind_check <- function() {
  new_kind(
    "check_embedding", "Check", c("neighbors", "islands"),
    criterion = "Q_NX", rank_by = "Q_NX",
    plot = function(q) plot_check,
    leading = c(
      "verdict", "concerned", "mixing", "K", names(headline_scores()), "rank",
      names(possible_scores()), "reference", "metric"
    )
  )
}
