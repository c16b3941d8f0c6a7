# Lints the R files named as arguments, and fails if there is any lint.
lints <- unlist(lapply(commandArgs(TRUE), lintr::lint), recursive = FALSE)
for (lint in lints) print(lint)
quit(status = length(lints) > 0)
