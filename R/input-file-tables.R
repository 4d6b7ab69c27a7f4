# Tables in Excel's and Parquet's formats.

#' Read a workbook's one table, as the lines that it would be saved to
#' @inheritParams parse_table
#' @noRd
read_workbook <- function(source, role) {
  check_reader_installed("readxl", source)
  read_sheet <- function(sheet) {
    cells <- readxl::read_xlsx(
      source$path, sheet, readxl::cell_rows(c(1, NA)), col_names = FALSE,
      col_types = "list", progress = FALSE, .name_repair = "minimal"
    )
    fields <- lapply(unname(as.list(cells)), vapply, cell_text, "")
    do.call(paste, c(fields, sep = "\t"))
  }
  sheets <- Filter(length, read_or_abort(
    Map(read_sheet, readxl::excel_sheets(source$path)),
    source, "It is damaged, has a password, or is no .xlsx workbook."
  ))
  if (length(sheets) > 1) {
    # A sheet without a number can hold labels, but no coordinates.
    numbers <- function(x) any(is_like(x, "(^|\t)\"?-?\\d[-+.,e\\d]*\"?(\t|$)"))
    tables <- role == "labels" | vapply(sheets, numbers, NA)
    abort_file_if(
      sum(tables) != 1, source, kind = "file_ambiguous",
      "It has several sheets: {list_names(names(sheets))}.",
      "Save the one that you mean as a file of its own."
    )
    sheets <- sheets[tables]
    inform_embedqc(
      "file_sheet",
      "Read the sheet {list_names(names(sheets))} of {source$title}: no other
       holds numbers."
    )
  }
  as.character(unlist(sheets))
}

#' @param cell One number, string, flag, date or `NA`.
#' @noRd
cell_text <- function(cell) {
  if (is.numeric(cell)) {
    return(sprintf(if (signif(cell, 15) == cell) "%.15g" else "%.17g", cell))
  }
  if (is.na(cell)) "" else paste0("\"", gsub("\"", "\"\"", cell), "\"")
}

#' @return A data frame, with pandas' index in front as in its CSV files.
#' @noRd
read_parquet <- function(source) {
  check_reader_installed("nanoparquet", source)
  read <- function(path) {
    table <- as.list(nanoparquet::read_parquet(path))
    about <- nanoparquet::read_parquet_metadata(path)$file_meta_data
    pairs <- about$key_value_metadata[[1]]
    for (record in pairs$value[pairs$key == "pandas"]) {
      table <- index_first(table, jsonlite::parse_json(record)$index_columns)
    }
    list2DF(do.call(c, unname(Map(spread_vectors, table, names(table)))))
  }
  problem <- "It is damaged, cut short, or no plain table in Parquet."
  read_or_abort(read(source$path), source, problem)
}

#' @param table List of columns.
#' @param index List, as pandas records it: columns' names, or one range.
#' @noRd
index_first <- function(table, index) {
  for (range in Filter(is.list, index)) {
    numbers <- range$start + range$step * (seq_along(table[[1]]) - 1)
    return(c(if (!counts_rows(numbers)) list(numbers), table))
  }
  index <- names(table) %in% index
  # Without its name, an index of numbers can't be taken for a coordinate.
  names(table)[index & vapply(table, is.numeric, NA)] <- ""
  table[order(!index)]
}

#' Make a series of columns of one that holds a vector of numbers in each row
#' @return A named list of columns.
#' @noRd
spread_vectors <- function(column, name) {
  size <- if (is.list(column)) setdiff(lengths(column), 0)
  if (length(size) != 1 || !is.numeric(Find(length, column))) {
    return(stats::setNames(list(column), name))
  }
  values <- vapply(column, \(x) as.double(x)[1:size], double(size))
  columns <- split(values, seq_len(size))
  stats::setNames(columns, paste0(name, "_", 1:size))
}
