#' @return A data frame of text, with a row named after each option.
#' @noRd
command_options <- function() {
  path <- system.file("command", "options.txt", package = "embedqc")
  utils::read.table(path, TRUE, "|", "", row.names = 1, strip.white = TRUE)
}

command_parser <- function() {
  known <- command_options()
  option <- function(name, short, value, help) {
    flags <- c(short[short != ""], paste0("--", name))
    action <- if (value == "") "store_true" else "store"
    type <- if (value == "") "logical" else "character"
    optparse::make_option(flags, action, type, help = help, metavar = value)
  }
  options <- Map(option, rownames(known), known$short, known$value, known$help)
  lines <- readLines(system.file("command", "help.txt", package = "embedqc"))
  parts <- strsplit(paste(lines, collapse = "\n"), "\n---\n")[[1]]
  optparse::OptionParser(
    usage = parts[[1]], description = parts[[2]], epilogue = parts[[3]],
    option_list = unname(options), prog = "embedqc", add_help_option = FALSE
  )
}

#' @param arguments Character vector.
#' @return A list of an `answer` to print; or of the `verb`, `out`, its
#'   `outputs`, any `features`, the `requirements`, the `arguments` in R, and
#'   their `columns`.
#' @noRd
parse_command <- function(arguments) {
  abort_if(
    !rlang::is_installed("optparse"), "usage",
    "The command line needs the package optparse. Install it in R with
     {.code install.packages(\"optparse\")}."
  )
  # optparse would keep only the last of these, and split them at their `=`.
  attached <- startsWith(arguments, "--require=")
  at <- which(arguments[-length(arguments)] == "--require")
  rules <- c(sub("^--require=", "", arguments[attached]), arguments[at + 1])
  rest <- arguments[!attached & !seq_along(arguments) %in% c(at, at + 1)]

  parser <- command_parser()
  see_help <- "See {.code embedqc --help}."
  parsed <- tryCatch(
    optparse::parse_args(parser, rest, FALSE, positional_arguments = TRUE),
    error = function(error) {
      problem <- sub("^Error in .*?:\\s+", "", trimws(conditionMessage(error)))
      abort_embedqc("usage", "{problem}.", i = see_help)
    }
  )
  options <- parsed$options
  if (isTRUE(options[["help"]])) {
    return(list(answer = utils::capture.output(optparse::print_help(parser))))
  }
  if (isTRUE(options[["version"]])) {
    return(list(answer = paste("embedqc", utils::packageVersion("embedqc"))))
  }
  words <- parsed$args
  given <- command_options()
  given <- given[rownames(given) %in% names(options), ]
  other <- list(check = "repair", repair = "check")[[words[1]]]
  flags <- rownames(given)
  misplaced <- flags[given$only %in% other]
  unknown <- c(grep("^-", words, value = TRUE), sprintf("--%s", misplaced))
  problem <- if (length(unknown) > 0) {
    "There is no option {list_names(unknown)} for this command."
  } else if (is.null(other)) {
    "The command must begin with {.code embedqc check} or
     {.code embedqc repair}."
  } else if (length(words) < 2) {
    "DATA is missing."
  } else if (!isTRUE(nzchar(options[["out"]]))) {
    "--out is missing: it names the folder for the results."
  }
  abort_if(!is.null(problem), "usage", problem, i = see_help)
  values <- Map(parse_value, options[flags], given$read, flags)
  names(values) <- given$argument
  arguments <- c(
    list(data = words[[2]], embeddings = if (length(words) > 2) words[-(1:2)]),
    values[!given$read %in% c("", "columns")]
  )
  arguments$seed <- arguments$seed %||% 1
  for (name in flags[given$read == "columns"]) {
    table <- arguments[[given[name, "argument"]]]
    abort_if(
      is.null(table) || !all(vapply(table, is_path, NA)), "usage",
      "--{name} needs a table's file as {.arg {given[name, 'argument']}}. An
       entry of obs or obsm is given by its name alone."
    )
  }
  list(
    verb = words[[1]], out = options[["out"]], features = options[["features"]],
    outputs = setdiff(output_names, if (words[[1]] == "check") "repaired.csv"),
    requirements = parse_requirements(c(rules, options[["require"]])),
    arguments = arguments, columns = values[given$read == "columns"]
  )
}

#' @param text,read,name Strings: an option's value, how to read it, its name.
#' @noRd
parse_value <- function(text, read, name) {
  parse <- switch(read, number = as_number, ranges = parse_dims, identity)
  value <- parse(text)
  problem <- "--{name} must be a number, not {quote_text(text)}."
  abort_if(is.double(value) && is.na(value), "usage", problem)
  value
}

#' @param text String such as "1:30" or "2:10,15".
#' @noRd
parse_dims <- function(text) {
  range <- "[0-9]{1,7}(:[0-9]{1,7})?"
  # A lone 30 is likelier to mean the first 30 than the 30th.
  abort_if(
    !grepl(sprintf("^%1$s(,%1$s)*$", range), text) || !grepl("[:,]", text),
    "usage",
    "--dims must list columns, as in 1:30 or 2:10,15, not {quote_text(text)}."
  )
  ends <- lapply(strsplit(strsplit(text, ",")[[1]], ":"), as.integer)
  unlist(lapply(ends, function(x) x[[1]]:x[[length(x)]]))
}

#' @param text Character vector of rules such as "Q_NX>=0.2".
#' @return A data frame of their `text`, `score`, `test` and `limit`.
#' @noRd
parse_requirements <- function(text) {
  number <- "[-+]?[0-9]*[.]?[0-9]+(?:[eE][-+]?[0-9]+)?"
  limit <- paste(c(number, grades), collapse = "|")
  rules <- utils::strcapture(
    paste0("^\\s*(\\w+)\\s*(>=|<=|>|<|==)\\s*(", limit, ")\\s*$"),
    text, data.frame(score = "", test = "", limit = ""),
    perl = TRUE
  )
  graded <- rules$score == "verdict"
  valid <- graded == rules$limit %in% grades & (graded | rules$test != "==")
  abort_if(
    !isTRUE(all(valid)), "usage",
    "--require takes a score, one of >= <= > <, and a number, in quotes, as in
     'Q_NX>=0.2', not {list_names(text[!valid %in% TRUE])}.",
    i = "The verdict takes sound, flawed or unfit, as in 'verdict==sound'."
  )
  known <- names(possible_scores())
  unknown <- setdiff(rules$score, known)
  abort_if(
    length(unknown) > 0, "usage",
    "--require names the unknown score {list_names(unknown)}.",
    i = "The scores are {toString(known)}."
  )
  cbind(text = as.character(text), rules)
}
