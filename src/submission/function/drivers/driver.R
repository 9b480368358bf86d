# Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
# Its environment hangs from base, so it neither sees the golfer's definitions nor is seen by them.
local(envir = new.env(parent = baseenv()), {
  script <- gsub("~+~", " ", grep("^--file=", commandArgs(), value = TRUE)[1], fixed = TRUE)
  path <- sub("^--file=(.*?)[^/]*([.]\\w+)$", "\\1function\\2", script, perl = TRUE)
  deepest <- 200
  spare_frames <- 100

  read_all <- function(connection) {
    on.exit(close(connection))
    chunks <- list()
    while (length(chunk <- readBin(connection, "raw", 2^20))) chunks[[length(chunks) + 1]] <- chunk
    unlist(chunks)
  }

  input <- read_all(file("stdin", "rb"))
  at <- 0

  take <- function(count) {
    at <<- at + count
    input[at - count + seq_len(count)]
  }

  line <- function() {
    count <- 0
    while (input[at + count + 1] != 10) count <- count + 1
    rawToChar(take(count + 1)[seq_len(count)])
  }

  # Scalars of one type become a vector, and such vectors of one length become the rows of a matrix.
  simplify <- function(items, are_scalars) {
    is_uniform <- length(unique(lapply(items, function(item) c(class(item), length(item))))) == 1
    if (!length(items)) return(numeric())
    if (!is_uniform || !is.atomic(items[[1]]) || !is.vector(items[[1]]) || !length(items[[1]])) return(items)
    if (all(are_scalars)) unlist(items) else if (any(are_scalars)) items else do.call(rbind, items)
  }

  decode_items <- function(count) lapply(seq_len(count), function(index) decode())

  decode_list <- function(count) {
    are_scalars <- logical(count)
    items <- lapply(seq_len(count), function(index) {
      are_scalars[index] <<- input[at + 1] %in% charToRaw("idsTF")
      decode()
    })
    simplify(items, are_scalars)
  }

  decode <- function() {
    tag <- rawToChar(take(1))
    size <- as.numeric(strsplit(line(), " ", fixed = TRUE)[[1]])
    switch(tag,
      i = , d = size,
      s = `Encoding<-`(rawToChar(take(size)), "UTF-8"),
      g = matrix(as.numeric(take(prod(size))), size[1], byrow = TRUE),
      l = , t = , e = decode_list(size),
      m = {
        items <- decode_items(2 * size)
        is_key <- seq_along(items) %% 2 == 1
        structure(items[!is_key], names = as.character(items[is_key]))
      },
      `T` = TRUE, `F` = FALSE, N = NULL
    )
  }

  string <- function(text, tag = "s") {
    Encoding(text) <- "bytes"
    paste0(tag, nchar(text, "bytes"), "\n", text)
  }

  encode_scalars <- function(values) {
    if (!length(values)) return(character())
    texts <- switch(typeof(values),
      logical = ifelse(values, "T\n", "F\n"),
      character = string(values),
      complex = rep(string("complex", "x"), length(values)),
      {
        values <- as.numeric(values)
        sprintf(ifelse(is.finite(values) & values == round(values) & abs(values) < 2^63, "i%.0f\n", "d%.17g\n"), values)
      }
    )
    replace(texts, is.na(values) & !(is.numeric(values) & texts == "dNaN\n"), "N\n")
  }

  collection <- function(parts) paste0("l", length(parts), "\n", paste(parts, collapse = ""))

  encode <- function(value, depth = 0, is_row = FALSE) {
    if (is.null(value)) return("N\n")
    if (!is.atomic(value) && !is.list(value)) return(string(class(value)[1], "x"))
    if (depth >= deepest) stop("the result nests more than ", deepest, " deep", call. = FALSE)
    if (is.data.frame(value)) value <- as.matrix(value)
    if (length(dim(value)) > 1) return(collection(vapply(asplit(value, 1), encode, "", depth + 1, TRUE)))
    if (is.list(value)) return(collection(vapply(value, encode, "", depth + 1)))
    parts <- encode_scalars(as.vector(value))
    if (length(parts) == 1 && !is_row) parts else collection(parts)
  }

  fail <- function(...) {
    cat(..., "\n", sep = "", file = stderr())
    quit("no", 1)
  }

  describe <- function(error) {
    place <- conditionCall(error)
    is_ours <- is.null(place) || identical(place[[1]], quote(eval)) || identical(place[[1]], quote(parse))
    paste0("Error", if (!is_ours) paste0(" in ", deparse(place)[1]), ": ", conditionMessage(error))
  }

  find_function <- function(name) {
    anonymous <- NULL
    for (statement in parse(path, encoding = "UTF-8", keep.source = FALSE)) {
      value <- eval(statement, globalenv())
      is_assignment <- is.call(statement) && deparse(statement[[1]])[1] %in% c("=", "<-", "<<-")
      if (is.function(value) && !is_assignment) anonymous <- value
    }
    named <- Filter(is.function, as.list(globalenv(), all.names = TRUE))
    # An alias, such as `"+"=paste`, is not the answer.
    own <- Filter(function(value) identical(environment(value), globalenv()), named)
    choices <- if (nzchar(name)) named[[name]] else c(anonymous, named[["f"]], if (length(own) == 1) own)
    if (is.null(choices)) {
      fail("the source defines no function `", if (nzchar(name)) name else "f", "`; name one with --function=NAME")
    }
    c(choices)[[1]]
  }

  # Gives a curried function its arguments in turn.
  call_with <- function(callee, arguments) {
    run <- function(given) do.call("f", given, envir = list2env(list(f = callee), parent = globalenv()))
    parameters <- names(formals(callee))
    taken <- seq_along(parameters)
    if (!length(taken) || length(taken) >= length(arguments) || "..." %in% parameters) return(run(arguments))
    inner <- run(arguments[taken])
    if (is.function(inner)) call_with(inner, arguments[-taken]) else run(arguments)
  }

  answer <- function(callee, arguments, wants_argument) {
    result <- call_with(callee, arguments)
    if (wants_argument) result <- arguments[[1]]
    is_truthy <- is.atomic(result) && isTRUE(as.logical(result)[1])
    paste0(if (is_truthy) "true\n" else "false\n", encode(result))
  }

  marker <- line()
  name <- line()
  wants_argument <- line() == "argument"
  callee <- tryCatch(find_function(name), error = function(error) fail(describe(error)))
  options(expressions = min(getOption("expressions") + spare_frames, 500000))
  while (at < length(input)) {
    arguments <- decode_items(as.numeric(substring(line(), 2)))
    reply <- tryCatch(
      answer(callee, arguments, wants_argument),
      error = function(error) paste0("error\n", string(describe(error)))
    )
    while (sink.number()) sink()
    writeLines(paste0(marker, reply), sep = "", useBytes = TRUE)
    flush(stdout())
  }
})
