command_parser <- function() {
  option <- function(flags, metavar, help) {
    optparse::make_option(
      flags, type = "character", metavar = metavar, help = help
    )
  }
  flag <- function(flags, help) {
    optparse::make_option(flags, action = "store_true", help = help)
  }
  optparse::OptionParser(
    prog = "embedqc", add_help_option = FALSE,
    usage = "%prog check DATA [EMBEDDING ...] --out DIR [options]
       %prog repair DATA [EMBEDDING] --out DIR [options]",
    description = paste(
      "", "check says how far to trust a PCA, t-SNE or UMAP map. repair makes",
      "one map truer to its data, and checks it before and after.", "",
      "DATA and each EMBEDDING are files: .h5ad, .csv, .tsv, .txt, .parquet,",
      ".xlsx, .npy or .rds. With an .h5ad, an EMBEDDING may name an obsm",
      "entry; by default, all its maps are checked. Columns of a table are",
      "given by name, by number from 1, or as ranges of either.",
      sep = "\n"
    ),
    option_list = list(
      option("--out", "DIR", "Folder for the files below. Required."),
      option("--labels", "L", "A column of obs, or a table of ids and labels."),
      option("--within", "W", "Seek neighbors within batches; like --labels."),
      option("--projected", "P", "True for projected points; like --labels."),
      option("--features", "F", "Genes of DATA, as in A,B; all; or a table."),
      option("--data-columns", "C", "The columns of DATA, as in PC1:PC20,age."),
      option("--map-columns", "C", "The columns of each EMBEDDING, as in x,y."),
      option("--label-column", "C", "The column of the --labels table to use."),
      option("--within-column", "C", "The same for the --within table."),
      option("--reference", "R", "The obsm entry, layer or X to compare with."),
      option("--dims", "1:30", "The columns of the reference to use, from 1."),
      option("--metric", "M", toString(c(coordinate_metrics, "precomputed"))),
      option(c("-k", "--neighbors"), "15", "Neighbors of each point."),
      option("--keep", "0.5", "For repair: 0 fits best, 1 stays nearest."),
      option("--sample", "N", "Points from which global scores are estimated."),
      option("--ties", "T", "The order of ties: auto, first or random."),
      option("--seed", "1", "Fixes the sample, random ties and a repair."),
      option("--checkpoint", "DIR", "Folder from which a stopped run resumes."),
      option("--threads", "T", "By default, all available cores."),
      option(
        "--require", "RULE",
        "As in 'verdict==sound' or 'Q_NX>=0.2'. Can be repeated."
      ),
      flag("--version", "Show the version."),
      flag(c("-h", "--help"), "Show this help.")
    ),
    epilogue = paste(
      "Writes report.html, summary.json, scores.csv, points.csv and, with",
      "labels, groups.csv. A repair also writes its coordinates, repaired.csv,",
      "and --features writes patterns.csv.",
      "It replaces only files that it wrote itself.",
      "The exit status is 0; 1 if any map (of a repair, the new one) fails a",
      "--require; 2 for bad input or usage; 130 if interrupted.",
      sep = "\n"
    )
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
  flags <- which(arguments[-length(arguments)] == "--require")
  rules <- c(sub("^--require=", "", arguments[attached]), arguments[flags + 1])
  rest <- arguments[!attached & !seq_along(arguments) %in% c(flags, flags + 1)]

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
  lacks <- list(
    check = "keep", repair = c("sample", "ties", "checkpoint", "projected")
  )
  misplaced <- intersect(lacks[[words[1]]], names(options))
  unknown <- c(grep("^-", words, value = TRUE), sprintf("--%s", misplaced))
  problem <- if (length(unknown) > 0) {
    "There is no option {list_names(unknown)} for this command."
  } else if (!words[1] %in% names(lacks)) {
    "The command must begin with {.code embedqc check} or
     {.code embedqc repair}."
  } else if (length(words) < 2) {
    "DATA is missing."
  } else if (!isTRUE(nzchar(options[["out"]]))) {
    "--out is missing: it names the folder for the results."
  }
  abort_if(!is.null(problem), "usage", problem, i = see_help)
  number <- function(name) {
    text <- options[[name]]
    value <- if (!is.null(text)) suppressWarnings(as.double(text))
    problem <- "--{name} must be a number, not {quote_text(text)}."
    abort_if(anyNA(value), "usage", problem)
    value
  }
  command <- list(
    verb = words[[1]], out = options[["out"]], features = options[["features"]],
    outputs = setdiff(output_names, if (words[[1]] == "check") "repaired.csv"),
    requirements = parse_requirements(c(rules, options[["require"]])),
    arguments = list(
      data = words[[2]], embeddings = if (length(words) > 2) words[-(1:2)],
      labels = options[["labels"]], within = options[["within"]],
      projected = options[["projected"]], reference = options[["reference"]],
      reference_dims = parse_dims(options[["dims"]]),
      metric = options[["metric"]], k = number("neighbors"),
      sample = number("sample"), seed = number("seed") %||% 1,
      ties = options[["ties"]], threads = number("threads"),
      checkpoint = options[["checkpoint"]], keep = number("keep")
    )
  )
  command$columns <- parse_columns(options, command$arguments)
  command
}

#' Find the options that name columns, and refuse those that no table would heed
#' @param options List from optparse.
#' @param arguments List: those of `check_embedding()`.
#' @return A list of strings, by the argument whose columns they name.
#' @noRd
parse_columns <- function(options, arguments) {
  flags <- c(
    data = "data-columns", embeddings = "map-columns", labels = "label-column",
    within = "within-column"
  )
  flags <- flags[flags %in% names(options)]
  for (name in names(flags)) {
    given <- arguments[[name]]
    abort_if(
      is.null(given) || !all(vapply(given, is_path, NA)), "usage",
      "--{flags[[name]]} needs a table's file as {.arg {name}}. An entry of obs
       or obsm is given by its name alone."
    )
  }
  lapply(flags, function(flag) options[[flag]])
}

#' @param text `NULL`, or a string such as "1:30" or "2:10,15".
#' @noRd
parse_dims <- function(text) {
  if (is.null(text)) {
    return(NULL)
  }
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
