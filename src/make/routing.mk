# Routing is tested against linear programs, which the product itself never needs.
build/release/tests/core/test_routing_lp build/sanitized/tests/core/test_routing_lp: CORE_LIBS += -lglpk
