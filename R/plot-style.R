# The look that all plots share.

# Okabe and Ito's colors, without the yellow that vanishes on white and the
# black and gray of reference lines.
embedding_colors <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
)
embedding_linetypes <- c("solid", "42", "11", "6212", "83")
# One more than two rounds of colors, so that later rounds pair them anew.
embedding_shapes <- c(16, 17, 15, 18, 8, 3, 1, 2, 0, 5, 6, 4, 7)
reference_gray <- "gray60"

#' Scales that style each embedding by its position, and share one legend
#' @param names Character vector: all embeddings of a result.
#' @param labels Character vector for the legend.
#' @noRd
embedding_scales <- function(names, labels = wrap_text(names, 24)) {
  count <- length(names)
  rounds <- rep(embedding_linetypes, each = length(embedding_colors))
  styles <- list(
    colour = embedding_colors, fill = embedding_colors, linetype = rounds,
    shape = embedding_shapes
  )
  unname(Map(function(aesthetic, values) {
    ggplot2::scale_discrete_manual(
      aesthetic,
      name = NULL, values = rep_len(values, count), limits = names,
      labels = labels, guide = ggplot2::guide_legend(order = 1)
    )
  }, names(styles), styles))
}

#' Color by a positive count on a logarithmic scale, which is mapped as `log10()`
#' @param title String.
#' @param aesthetics Character vector.
#' @noRd
count_scale <- function(title, aesthetics = c("colour", "fill")) {
  ggplot2::scale_fill_viridis_c(
    name = title, option = "mako", direction = -1, end = 0.97,
    aesthetics = aesthetics, breaks = function(limits) {
      log10(round_numbers(10^limits))
    },
    labels = function(breaks) format_number(10^breaks)
  )
}

#' Draw cells that have `xmin`, `xmax`, `ymin` and `ymax`
#' @param count String: the column to color them by.
#' @noRd
geom_cells <- function(count) {
  # An outline in the cell's own color hides the seams that PDF viewers draw.
  ggplot2::geom_rect(
    ggplot2::aes(
      xmin = .data$xmin, xmax = .data$xmax, ymin = .data$ymin,
      ymax = .data$ymax, fill = log10(.data[[count]]),
      colour = log10(.data[[count]])
    ),
    linewidth = 0.1
  )
}

#' @param ... Settings for `ggplot2::theme()`.
#' @noRd
theme_embedqc <- function(...) {
  ggplot2::theme_bw(base_size = 11) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_line("gray93", linewidth = 0.3),
      strip.background = ggplot2::element_blank(),
      strip.placement = "outside",
      strip.text = ggplot2::element_text(size = ggplot2::rel(0.9)),
      legend.title = ggplot2::element_text(size = ggplot2::rel(0.9)),
      plot.caption = ggplot2::element_text(colour = "gray30", hjust = 0),
      plot.caption.position = "plot"
    ) +
    ggplot2::theme(...)
}

#' Panels side by side, titled with users' names
#' @param column String: the factor that has a level per panel.
#' @param titles Character vector, named by the levels.
#' @param scales String, as for `ggplot2::facet_wrap()`.
#' @noRd
facet_names <- function(column, titles, scales = "fixed") {
  columns <- panel_columns(length(titles))
  titles[] <- wrap_text(titles, max(72 %/% columns, 10))
  ggplot2::facet_wrap(
    column,
    ncol = columns, scales = scales, labeller = ggplot2::as_labeller(titles)
  )
}

#' @param panels Whole number.
#' @noRd
panel_columns <- function(panels) {
  if (panels <= 3) panels else ceiling(sqrt(panels))
}

#' Title panels with the criteria that their levels name
#' @param labels Data frame of one column, from ggplot2.
#' @noRd
label_criteria <- function(labels) {
  list(lapply(as.character(labels[[1]]), criterion_title, stacked = TRUE))
}

#' Break long text into lines, where possible after a space or a separator
#' @param text Character vector.
#' @param width Whole number of characters.
#' @noRd
wrap_text <- function(text, width) {
  line <- sprintf("(?m).{1,%1$d}$|.{1,%1$d}[ _/,-]|.{%1$d}", width)
  lines <- regmatches(text, gregexpr(line, text, perl = TRUE))
  vapply(unname(lines), function(parts) {
    paste(trimws(parts, "right"), collapse = "\n")
  }, character(1))
}

#' Join sentences into a caption, or `NULL` without any
#' @param ... Strings or `NULL`.
#' @noRd
caption_of <- function(...) {
  sentences <- c(...)
  if (length(sentences) > 0) {
    paste(strwrap(paste(sentences, collapse = " "), 105), collapse = "\n")
  }
}

#' A sentence on which points were scored, unless all were
#' @param q A result.
#' @noRd
design_note <- function(q) {
  share <- paste(format_count(length(q$points)), "of", count_of(q$n, "point"))
  if (length(q$points) < q$n) {
    switch(q$design,
      sample = paste0("Scored on a random sample of ", share, "."),
      points = paste0("Scored on a chosen ", share, ".")
    )
  }
}

#' Axis breaks for ranks
#' @param limits Numeric vector of length 2.
#' @noRd
whole_breaks <- function(limits) {
  breaks <- pmax(pretty(limits, n = 4), 1)
  unique(breaks[breaks == round(breaks)])
}

#' Breaks for a logarithmic scale: powers of ten, and more if those are few
#' @param limits Positive numeric vector of length 2.
#' @noRd
round_numbers <- function(limits) {
  powers <- 10^seq(floor(log10(min(limits))), ceiling(log10(max(limits))))
  for (steps in list(1, c(1, 3), c(1, 2, 5))) {
    breaks <- c(outer(steps, powers))
    breaks <- breaks[breaks >= min(limits) & breaks <= max(limits)]
    if (length(breaks) >= 3) break
  }
  if (length(breaks) > 0) breaks else unique(limits)
}

#' @param x Numeric vector of breaks.
#' @noRd
format_number <- function(x) {
  trimws(formatC(x, format = "fg", digits = 3, big.mark = ",", decimal.mark = "."))
}

#' An axis of ranks or neighborhood sizes
#' @param axis String: `"x"` or `"y"`.
#' @param log Flag.
#' @noRd
rank_scale <- function(axis, log) {
  scale <- switch(axis,
    x = if (log) ggplot2::scale_x_log10 else ggplot2::scale_x_continuous,
    y = if (log) ggplot2::scale_y_log10 else ggplot2::scale_y_continuous
  )
  log_breaks <- function(limits) round_numbers(pmax(limits, 1))
  scale(breaks = if (log) log_breaks else whole_breaks, labels = format_count)
}
