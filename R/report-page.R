#' The whole page
#' @param content List from `report_content()`.
#' @return A string in UTF-8.
#' @noRd
report_page <- function(content) {
  tags <- htmltools::tags
  verdict <- check_verdict(content$check)
  several <- length(content$maps) > 1
  title <- paste("How far to trust", if (several) "these maps" else "this map")
  page <- tags$html(lang = "en", page_head(title), tags$body(
    tags$main(
      tags$h1(title),
      verdict_part(verdict, content$k),
      findings_section(content),
      # The switch stays in sight for as long as these follow it.
      tags$div(
        embedding_switch(content$maps), map_section(content),
        groups_section(content), points_section(content)
      ),
      curves_section(content),
      methods_section(content)
    ),
    tags$footer(paste0(
      "Made with the R package embedqc ", utils::packageVersion("embedqc"),
      ". This file is complete in itself, and sends nothing anywhere."
    )),
    tags$script(
      id = "data", type = "application/json", as_html(report_json(content))
    ),
    page_scripts()
  ))
  markup <- htmltools::doRenderTags(page, indent = FALSE)
  enc2utf8(paste0("<!DOCTYPE html>\n", markup, "\n"))
}

#' @param ... Strings: a path within inst/report/.
#' @noRd
report_source <- function(...) {
  system.file("report", ..., package = "embedqc", mustWork = TRUE)
}

#' @param title String.
#' @noRd
page_head <- function(title) {
  tags <- htmltools::tags
  # The browser itself then refuses to load or send anything.
  policy <- paste(
    "default-src 'none'; script-src 'unsafe-inline' data:;",
    "style-src 'unsafe-inline'; img-src data:"
  )
  tags$head(
    tags$meta(charset = "utf-8"),
    tags$meta(`http-equiv` = "Content-Security-Policy", content = policy),
    tags$meta(
      name = "viewport", content = "width=device-width, initial-scale=1"
    ),
    tags$title(title),
    tags$link(rel = "icon", href = "data:,"),
    tags$style(as_html(readLines(report_source("report.css"))))
  )
}

#' The script's modules. An import map joins them, so that none needs bundling.
#' @noRd
page_scripts <- function() {
  files <- list.files(report_source(), "[.]js$")
  urls <- lapply(report_source(files), function(path) {
    code <- readBin(path, "raw", file.size(path))
    paste0("data:text/javascript;charset=utf-8;base64,", as_base64(code))
  })
  imports <- rlang::set_names(urls, paste0("report/", files))
  tags <- htmltools::tags
  list(
    tags$script(type = "importmap", as_html(as_json(list(imports = imports)))),
    tags$script(type = "module", as_html('import "report/main.js";'))
  )
}

#' @param verdict List from `check_verdict()`.
#' @param k Whole number.
#' @noRd
verdict_part <- function(verdict, k) {
  tags <- htmltools::tags
  # The verdict is worded for a console, where a colon leads into each answer.
  as_prose <- function(text) {
    text <- gsub("`(labels|graph)`", "\\1", as_utf8(text))
    sub("^([a-z])", "\\U\\1", text, perl = TRUE)
  }
  answers <- Map(function(question, answer) {
    tags$div(tags$h3(question), tags$p(as_prose(answer)))
  }, names(verdict$answers), verdict$answers)
  table <- verdict$table
  tags$div(
    id = "verdict",
    tags$p(class = "lead", as_utf8(verdict$heading), sprintf(
      "A point's true neighbors are the %s nearest to it in the data.",
      count_of(k, "point")
    )),
    if (!is.null(table)) {
      columns <- lapply(table, text_cells)
      columns[[1]] <- row_headings(escape_html(table[[1]]))
      page_table(columns, "The verdict on each map", class = NULL)
    },
    tags$div(class = "answers columns", unname(answers)),
    if (length(verdict$notes) > 0) {
      tags$p(class = "note", paste(as_prose(verdict$notes), collapse = " "))
    }
  )
}

#' @param content List from `report_content()`.
#' @noRd
methods_section <- function(content) {
  tags <- htmltools::tags
  page_section(
    "methods", "Methods",
    tags$p(as_utf8(methods_text(content$check))),
    tags$div(
      class = "live-only",
      tags$p(page_button("download", "Download the points' scores (CSV)")),
      tags$p(class = "note", paste0(
        "A row for each map and each of ",
        count_of(length(content$rows), "point"), ". Q_NX is the share of ",
        "neighbors kept. The radius is the distance to the farthest of a ",
        "point's K neighbors on the map, and radius_data the same in the data."
      ))
    )
  )
}
