std = "lua54"
max_line_length = 100
exclude_files = { "build" }
-- Annotation stubs for the C modules name their parameters and have no bodies.
files["lua/topolua/core"] = { unused_args = false, self = false }
