# The ways to color a report's map. Each sorts the points into the few classes
# of a legend, and serves the live map and the still pictures alike.

# Paul Tol's muted colors and three of Okabe and Ito's, both made for
# color-blind readers. No dozen colors are safe for everyone, so groups are also
# named on the map and can be picked out in the legend.
report_group_colors <- c(
  "#332288", "#E69F00", "#44AA99", "#CC6677", "#88CCEE", "#117733", "#882255",
  "#DDCC77", "#0072B2", "#999933", "#AA4499", "#D55E00"
)
# These darken steadily, so that their order survives any color vision.
report_ramp <- c("#C5D5E4", "#E9B44C", "#DD6B3D", "#A12F65", "#2A1155")

#' @param title String.
#' @param meaning `NULL` or a string: how to read it.
#' @param labels,colors Character vectors, with an element for each class.
#' @param classify Function of one embedding's rows of `point_quality()`: each
#'   point's class, from 1.
#' @param ordered Flag: are later classes drawn on top?
#' @noRd
new_coloring <- function(title, meaning, labels, classify, colors = report_ramp,
                         ordered = TRUE) {
  list(
    title = title, meaning = meaning, labels = labels, classify = classify,
    colors = colors, ordered = ordered
  )
}

#' @param labels `NULL` or a factor.
#' @param reach String, from `reach_meaning()`.
#' @return A named list of colorings. The first is the default.
#' @noRd
report_colorings <- function(labels, reach) {
  labeled <- !is.null(labels)
  Filter(length, list(
    group = if (labeled) {
      new_coloring(
        "Group",
        if (nlevels(labels) > length(report_group_colors)) {
          "With this many groups, some share a color."
        },
        levels(labels), function(scores) as.integer(labels),
        rep_len(report_group_colors, nlevels(labels)),
        ordered = FALSE
      )
    },
    reach = new_coloring(
      "Reach", paste(reach, "Higher values are drawn on top."),
      c("under 2%", "2% to 5%", "5% to 10%", "10% to 25%", "25% or more"),
      function(scores) {
        findInterval(scores$reach, c(0, 0.02, 0.05, 0.1, flagged_reach))
      }
    ),
    misplaced = if (labeled) {
      new_coloring(
        "Misplaced", misplaced_meaning, c("no", "yes"),
        function(scores) 1L + (scores$misplaced > 0), report_ramp[c(1, 4)]
      )
    },
    Q_NX = new_coloring(
      "Neighbors kept",
      "The share of a point's true neighbors that are also its nearest on the
       map. Inside a large group it is low for most points, and harmlessly so.
       To find points in the wrong place, color by reach.",
      c("80% or more", "60% to 80%", "40% to 60%", "20% to 40%", "under 20%"),
      function(scores) 5L - findInterval(scores$Q_NX + 1e-9, 1:4 / 5),
      ordered = FALSE
    ),
    radius = crowding_coloring("radius", "on the map"),
    radius_data = crowding_coloring("radius_data", "in the data")
  ))
}

misplaced_meaning <- paste(
  "A point is misplaced if more than half of its neighbors on the map belong",
  "to other groups that hold none of its true neighbors."
)

#' @param x A result of `check_embedding()`.
#' @noRd
reach_meaning <- function(x) {
  size <- if (is.null(x$within)) x$n else min(table(x$within))
  least <- ceiling(x$measures$neighbors$k / 2) / (size - 1)
  paste0(
    "The share of the points", if (!is.null(x$within)) " in its batch",
    " that you must look through, outward from a point on the map, to find ",
    "half of its true neighbors. Lower is better; a point placed at random ",
    "has about 50%.",
    if (least >= 0.01) {
      paste0(
        " With so few points, even a perfect map has ",
        if (!is.null(x$within)) "up to ", percent_text(least), "."
      )
    }
  )
}

#' @param score,where Strings.
#' @noRd
crowding_coloring <- function(score, where) {
  new_coloring(
    paste("Crowding", where),
    paste0(
      "How close a point's neighbors are ", where, ", in fifths of all ",
      "points. This is neither good nor bad. If the map shows densities ",
      "faithfully, crowding on the map and in the data give the same picture."
    ),
    c("sparsest", "sparse", "middle", "crowded", "most crowded"),
    function(scores) {
      as.integer(ceiling(5 * (rank(-scores[[score]]) - 0.5) / nrow(scores)))
    },
    ordered = FALSE
  )
}

#' A coloring's classes as buttons, and its meaning
#' @param coloring List from `new_coloring()`.
#' @noRd
coloring_legend <- function(coloring) {
  items <- sprintf(
    paste0(
      '<li><button type="button" disabled><span class="key" ',
      'style="background: %s"></span>%s</button></li>'
    ),
    coloring$colors, escape_html(coloring$labels)
  )
  tags <- htmltools::tags
  list(
    tags$ul(class = "legend", as_html(items)),
    if (!is.null(coloring$meaning)) tags$p(class = "note", coloring$meaning)
  )
}
