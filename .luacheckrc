std = "lua54"
max_line_length = 100
exclude_files = { "build" }
-- Annotation stubs for the C modules have no bodies, and declare classes that they never read.
files["lua/topolua/core"] = { unused_args = false, self = false, ignore = { "241" } }
