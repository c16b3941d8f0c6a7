if (interactive()) run_demo(file.path(tempdir(), "demo"))
