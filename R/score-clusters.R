#' Which clusters of a map can be trusted?
#'
#' Compares labeled groups of points, such as clusters or cell types, in the
#' data and in each embedding. It shows which are torn, wrongly joined or
#' parted, blown up or shrunk, and which points lie in the wrong place. Printing
#' gives the scores and says in words what not to conclude from the map.
#'
#' Every point is scored, from its `k` exact nearest neighbors and its distances
#' to the groups' centroids. For coordinates under the Euclidean, cosine or
#' correlation metric, that adds little to the search. Other metrics and given
#' distances need every distance twice, though never all at once.
#'
#' The labels are not taken as the truth: each score compares the map with the
#' data, so groups that overlap in the data should overlap in the map. Where a
#' space has infinite distances, what rests on its centroids is `NA`. Some 4,000
#' groups or more are [too many to compare in pairs][pair_quality].
#'
#' @inheritParams check_embedding
#' @return A list of class `embedqc_cluster_quality`. Its readers give:
#'
#'   * [quality_findings()]: what is wrong, in sentences;
#'   * [quality_table()]: `label_trustworthiness`, `label_continuity`, `layout`
#'     and `misplaced`, which [embedqc_criteria] defines, and `concerned` and
#'     `verdict`, as in [check_embedding()];
#'   * [group_quality()] and [pair_quality()]: the scores of each group and of
#'     each pair of groups;
#'   * [point_quality()]: each point's `group`, whether it is `misplaced`, and
#'     its `island` and `fault`;
#'   * [plot_clusters()] and `plot()`: the maps with their findings.
#' @references `r cited_works("Jeon et al., 2024")`
#'
#' Anderson, M. J. (2006). Distance-based tests for homogeneity of multivariate
#' dispersions. *Biometrics* 62, 245-253.
#' @examples
#' x <- mnist_digits$pixels
#' map <- prcomp(x, rank. = 2)$x
#' cl <- cluster_quality(x, list(PCA = map), labels = mnist_digits$digit)
#' cl
#' group_quality(cl)
#' @export
cluster_quality <- function(data, embeddings = NULL, ..., labels = NULL,
                            k = NULL, graph = NULL, metric = NULL,
                            embedding_metric = NULL, reference = NULL,
                            reference_dims = NULL, ties = "auto",
                            seed = NULL, threads = NULL, progress = NULL,
                            backend = c("threads", "future"),
                            checkpoint = NULL) {
  comparison <- prepare_comparison(
    data, embeddings,
    labels = labels, default_labels = TRUE
  )
  comparison <- prepare_search(comparison, k, graph)
  measures <- c(cluster_measures(comparison), island_measure(comparison))
  # The radii serve the `density` finding at less cost than `neighbors` would.
  measures$radii <- list(k = comparison$k)
  score_maps_by(
    measures, comparison, "embedqc_cluster_quality", "Finding neighbors",
    search_seconds(comparison, comparison$k),
    advice = NULL
  )
}

#' The settings of the measures behind the cluster scores
#'
#' Labels that cannot serve are an error of class `embedqc_error_labels`.
#'
#' @param comparison List from `prepare_search()`, for all points.
#' @noRd
cluster_measures <- function(comparison) {
  check_cluster_labels(comparison$labels)
  c(list_measure(comparison), list(clusters = list(k = comparison$k)))
}

#' The settings of the measure that keeps every point's neighbors
#' @inheritParams cluster_measures
#' @noRd
list_measure <- function(comparison) {
  k <- comparison$k
  check_allocation(
    (4 * k + 16) * length(all_spaces(comparison)) * as.double(comparison$n),
    paste("Keeping", count_of(k, "neighbor"), "of each point in each space"),
    "Use a smaller {.arg k}, or score fewer embeddings at a time."
  )
  list(lists = list(k = k, distances = FALSE))
}

#' @param labels `NULL` or a factor.
#' @noRd
check_cluster_labels <- function(labels) {
  abort_if(
    is.null(labels), "labels",
    "{.arg labels} is missing, and the data bring none to use.",
    i = "Give each point's cluster or type. {.fn neighbor_quality} needs no
         labels."
  )
  mostly_alone <- sum(tabulate(labels) == 1) > length(labels) / 2
  # Many numbers are measurements, unless they are whole and close together.
  values <- suppressWarnings(as.numeric(levels(labels)))
  measured <- length(values) > 100 && !anyNA(values) &&
    any(values != round(values), diff(range(values)) > 2 * length(values))
  abort_if(
    mostly_alone || measured, "labels",
    "{.arg labels} looks like a continuous variable or an identifier: it has
     {count_of(nlevels(labels), 'different value')} for
     {count_of(length(labels), 'point')}.",
    i = "Give each point's cluster or type, or make groups with {.fn cut}.",
    i = if (!mostly_alone) {
      "If the numbers do name groups, pass
       {.code paste(\"group\", labels)}."
    }
  )
}

kind_cluster_quality <- function() {
  new_kind(
    "cluster_quality", "Cluster preservation", c("clusters", "islands"),
    criterion = "label_trustworthiness", leading = names(headline_scores()),
    printed = setdiff(names(headline_scores()), "concerned"),
    notes = function(x, table) {
      no_centers <- function(space) anyNA(space$clusters$whole$spread)
      c(
        "label_trustworthiness falls below 1 when the map merges clusters, and
         label_continuity when it invents gaps. layout is 1 if it orders the
         distances between clusters as the data do. misplaced is the share of
         points drawn among unrelated clusters.",
        if (any(vapply(tally_of(x)$spaces, no_centers, NA))) {
          "Clusters have no centers where distances are infinite, so their
           separation, width and layout are NA."
        },
        search_notes(x)
      )
    },
    plot = function(q) if (any(has_map(q))) plot_clusters else plot_contacts,
    format = function(x) c(format_result(x), format_all_findings(x))
  )
}
