folder <- tempfile()
simulate("lung", patients = 400, folder = folder)
init(folder, output = file.path(folder, "study.toml"))
