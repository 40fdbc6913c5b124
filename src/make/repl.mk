# libedit edits the repl's lines. The shared objects do not use it, and so do not keep it.
CORE_LIBS += -ledit
