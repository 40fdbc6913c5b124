# The web pages and drawings, opened in Chromium. It is large, so `make test` does without it.
PAGE_NEEDS := chromium=chromium chromium-driver=chromedriver python3-selenium=selenium.py

.PHONY: test-pages test-pages-deps
test-pages-deps:
	@$(call install,$(PAGE_NEEDS))

test-pages: build/topolua | $(filter test-pages-deps,$(MAKECMDGOALS))
	@$(call require,$(PAGE_NEEDS))
	PATH="$(CURDIR)/build:$$PATH" $${PYTHON:-/usr/bin/python3} -B tests/pages/test_pages.py
