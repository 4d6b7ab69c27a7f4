#' One embedding's findings as paragraphs, one for each kind
#' @param findings Data frame: one embedding's rows of `quality_findings()`.
#' @param most Whole number: the most paragraphs. If there are more kinds, the
#'   last one names those that were left out.
#' @return A character vector of plain text, empty if there are no findings.
#' @noRd
format_findings <- function(findings, most = Inf) {
  kinds <- unique(findings$kind)
  shown <- if (length(kinds) > most) kinds[seq_len(most - 1)] else kinds
  paragraphs <- vapply(shown, function(kind) {
    fold_findings(findings[findings$kind == kind, ])
  }, "", USE.NAMES = FALSE)
  rest <- findings$kind[!findings$kind %in% shown]
  c(paragraphs, if (length(rest) > 0) {
    sprintf(
      "quality_findings() lists %s (%s).",
      count_of(length(rest), if (most > 1) "more finding" else "finding"),
      paste(unique(rest), collapse = ", ")
    )
  })
}

#' @param findings Data frame: one embedding's findings of one kind.
#' @noRd
fold_findings <- function(findings) {
  count <- nrow(findings)
  if (count == 1) {
    return(findings$text)
  }
  wording <- finding_kinds()[[findings$kind[[1]]]]
  named <- utils::head(findings, if (count > 5) 4 else 5)
  items <- group_names(named$group)
  if (!anyNA(named$other)) {
    items <- paste(items, "with", group_names(named$other))
  }
  if (!is.null(wording[["value"]])) {
    items <- sprintf("%s (%s)", items, wording$value(named$value))
  }
  if (count > nrow(named)) {
    items <- c(items, paste(format_count(count - nrow(named)), "more"))
  }
  last <- length(items)
  listed <- paste(paste(items[-last], collapse = ", "), "and", items[[last]])
  sprintf(gsub("\\s+", " ", wording$many), format_count(count), listed)
}

#' The printed lines with every embedding's findings
#' @param x A result that has findings.
#' @noRd
format_all_findings <- function(x) {
  findings <- quality_findings(x)
  labels <- embedding_labels(levels(findings$embedding))
  blocks <- Map(function(own, label) {
    if (nrow(own) == 0) {
      return(c("", wrap_lines(paste0("No findings for ", label, "."))))
    }
    c(
      "", wrap_lines(paste0("Findings for ", label, ":")),
      wrap_lines(paste("-", format_findings(own)), exdent = 2)
    )
  }, split(findings, findings$embedding), labels)
  unlist(blocks, use.names = FALSE)
}
