# Small pieces of HTML. Long lists and tables are pasted from escaped text,
# because a tag object for each of their cells would take seconds.

#' Text marked as UTF-8, which `enc2utf8()` would escape in a C locale
#' @param text Character vector or factor.
#' @noRd
as_utf8 <- function(text) {
  iconv(repair_text(as.character(text)), "UTF-8", "UTF-8")
}

#' Text that is safe in an element and in a quoted attribute
#' @param text Character vector or factor.
#' @noRd
escape_html <- function(text) {
  htmltools::htmlEscape(as_utf8(text), attribute = TRUE)
}

#' @param markup Character vector of HTML.
#' @noRd
as_html <- function(markup) {
  htmltools::HTML(paste(markup, collapse = "\n"))
}

#' @param id,title Strings.
#' @param ... Its content.
#' @noRd
page_section <- function(id, title, ...) {
  htmltools::tags$section(id = id, htmltools::tags$h2(title), ...)
}

#' Something that the live page shows only with its own embedding
#' @param map One of the `maps` of `report_content()`.
#' @param ... Its content and attributes.
#' @noRd
map_part <- function(map, ...) {
  htmltools::div(`data-of` = map$index, ...)
}

#' @param id,label Strings.
#' @param ... Further attributes.
#' @noRd
page_button <- function(id, label, ...) {
  htmltools::tags$button(id = id, type = "button", class = "button", label, ...)
}

#' Buttons that make some points stand out on a map
#' @param text,title,class Character vectors: what each says, what the map then
#'   says (if not the same), and its style.
#' @param show Character vector, from `show_on_map()`.
#' @noRd
show_buttons <- function(text, show, class, title = "") {
  sprintf(
    paste0(
      '<button type="button" class="%s" title="%s" data-show="%s" disabled>',
      "%s</button>"
    ),
    class, escape_html(title), escape_html(show), escape_html(text)
  )
}

#' @param map One of the `maps` of `report_content()`.
#' @param coloring String.
#' @param ... Integer vectors, named after colorings: the classes to pick out.
#' @return A string of JSON, which inst/report/main.js reads.
#' @noRd
show_on_map <- function(map, coloring, ...) {
  classes <- lapply(Filter(length, list(...)), function(class) I(class - 1L))
  as_json(list(embedding = map$index, coloring = coloring, classes = classes))
}

#' @param values Numeric vector, by which the column sorts.
#' @param text Character vector: how they read.
#' @noRd
number_cells <- function(values, text) {
  sprintf(
    '<td class="number" data-value="%.7g">%s</td>',
    as.double(values), ifelse(is.na(values), "&ndash;", text)
  )
}

#' @param text Character vector or factor.
#' @noRd
text_cells <- function(text) {
  paste0("<td>", ifelse(is.na(text), "&ndash;", escape_html(text)), "</td>")
}

#' @param markup Character vector of HTML.
#' @noRd
row_headings <- function(markup) {
  paste0('<th scope="row">', markup, "</th>")
}

#' @param columns Named list of character vectors of cells; `NULL` is left out.
#' @param label String: the table's name for screen readers.
#' @param class `NULL` or a string.
#' @noRd
page_table <- function(columns, label, class = "sortable") {
  tags <- htmltools::tags
  columns <- Filter(length, columns)
  headings <- Map(function(name, cells) {
    numeric <- startsWith(cells[[1]], '<td class="number"')
    tags$th(scope = "col", class = if (numeric) "number", name)
  }, names(columns), columns)
  rows <- paste0("<tr>", do.call(paste0, unname(columns)), "</tr>")
  tags$div(class = "scroll", tags$table(
    class = class, `aria-label` = as_utf8(label),
    tags$thead(tags$tr(unname(headings))), tags$tbody(as_html(rows))
  ))
}

#' @param terms Named character vector: each term's meaning.
#' @noRd
page_terms <- function(terms) {
  tags <- htmltools::tags
  entries <- Map(function(term, meaning) {
    tags$div(tags$dt(paste0(term, ".")), tags$dd(meaning))
  }, names(terms), terms)
  tags$dl(class = "terms note", unname(entries))
}
