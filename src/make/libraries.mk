# libmd computes the content hashes of topolua.lock.
CORE_LIBS += -lmd
