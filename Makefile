CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/purser
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
PREFIX ?= /usr/local
FUZZ_TIME ?= 10m
FIXTURES ?= fixtures/*/*.txtar
export HEAT_ORACLE ?= ../shared/conformance/oracles/heat.py

LINT_VERSION := v2.15.0
LINT := $(CACHE)/golangci-lint-$(LINT_VERSION)/golangci-lint
NFPM_VERSION := v2.48.0
NFPM := $(CACHE)/nfpm-$(NFPM_VERSION)/nfpm
RAIN_VERSION := v1.24.4
RAIN := $(CACHE)/rain-$(RAIN_VERSION)/rain
MERMAID_VERSION := 13.0.0
export MERMAID := $(CACHE)/mermaid-$(MERMAID_VERSION)/mermaid.min.js
# Without the tag, the command-line library links a Markdown renderer that slows every start.
TAGS := -tags urfave_cli_no_docs
BUILD := CGO_ENABLED=0 go build $(TAGS) -trimpath -ldflags '-s -w -X github.com/purser-iac/purser/internal/cli.version=$(VERSION)'

.PHONY: build test test-external test-puppetdb race fuzz lint record bench bench-puppet bench-cfn clean help
.PHONY: bench-heat bench-diff bench-check bench-scaling bench-memory
.PHONY: lint-systems install dist image test-install promises

build: ## build ./purser
	$(BUILD) -o purser .

install: build ## install purser and its manual page under PREFIX
	install -d $(DESTDIR)$(PREFIX)/bin $(DESTDIR)$(PREFIX)/share/man/man1
	install purser $(DESTDIR)$(PREFIX)/bin
	./purser manual > $(DESTDIR)$(PREFIX)/share/man/man1/purser.1

test: ## run every test, the fixtures included
	go test $(TAGS) ./...

test-external: $(MERMAID) ## run the tests that need other programs; .ci/run shows which
	go test $(TAGS),external -run '^TestExternal' ./...

$(MERMAID):
	mkdir -p $(@D) && cd $(@D) && tar -xzf "$$(npm pack --silent mermaid@$(MERMAID_VERSION))" --strip-components 2 package/dist/$(@F)

test-puppetdb: ## test against a real PuppetDB, which it installs on Debian; RECORD=1 rewrites the recorded answers
	internal/puppetdb/testdata/with-server $(CACHE)/puppetdb \
		go test $(TAGS),puppetdb -count=1 -p=1 -run '^TestReal(Server|Puppet)' ./internal/puppetdb ./internal/cli

test-install: ## install from the .deb, from a clone of the last commit and as a library, and compile with each; replaces dist/
	$(MAKE) dist PLATFORMS=linux-$$(go env GOHOSTARCH)
	packaging/test-install dist

promises: ## add new names, flags, keys and samples to the lists in fixtures/promises
	go test $(TAGS) ./internal/promise ./internal/cli -run 'Stays?$$|AreFrozen$$' -update

race: ## compile many nodes at once under the race detector (needs a C compiler)
	CGO_ENABLED=1 go test $(TAGS) -race ./internal/fleet ./interpreter/puppet

fuzz: ## fuzz each parser and front end for FUZZ_TIME
	set -e; for package in ./internal/fuzz/*/ ./internal/puppetdb; do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZ_TIME); \
		done; \
	done

lint: $(LINT) ## run go vet and golangci-lint
	go vet $(TAGS) ./...
	$(LINT) run

lint-systems: ## type-check and vet the code and its tests for macOS and Windows
	set -e; for system in darwin windows; do CGO_ENABLED=0 GOOS=$$system go vet $(TAGS) ./...; done

$(LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

record: ## ask real Puppet or Heat about the FIXTURES that have no answer; with ALL=1, about all of them
	go run $(TAGS) ./internal/fixture/record $(if $(ALL),,-new) $(FIXTURES)

bench: bench-puppet bench-diff bench-check bench-cfn bench-heat bench-scaling bench-memory ## run the benchmarks

bench-puppet: build ## time purser against real Puppet; BENCH holds options for bench/compare
	bench/fetch-modules $(CACHE)/modules
	bench/compare ./purser $(CACHE)/modules $(BENCH)

bench-cfn: build $(RAIN) ## time purser against rain; BENCH_CFN holds options for bench/compare-cfn
	bench/compare-cfn ./purser $(RAIN) $(BENCH_CFN)

bench-heat: build ## time purser against real Heat; BENCH_HEAT holds options for bench/compare-heat
	bench/compare-heat ./purser $(BENCH_HEAT)

bench-check: build ## time check against puppet parser validate; fails under 30x
	bench/fetch-modules $(CACHE)/modules
	bench/compare-check ./purser $(CACHE)/modules

bench-diff: build ## time diff against octocatalog-diff; BENCH_DIFF holds options for bench/compare-diff
	bench/fetch-modules $(CACHE)/modules
	bench/compare-diff ./purser $(CACHE)/modules $(BENCH_DIFF)

bench-scaling: build ## time ten times the work, and a second core; BENCH_SCALING holds options for bench/scaling
	bench/fetch-modules $(CACHE)/modules
	bench/scaling ./purser $(CACHE)/modules $(BENCH_SCALING)

bench-memory: build ## measure the memory of 1,000 and 10,000 nodes; BENCH_MEMORY holds options for bench/memory
	bench/fetch-modules $(CACHE)/modules
	bench/memory ./purser $(CACHE)/modules $(BENCH_MEMORY)

$(RAIN):
	CGO_ENABLED=0 GOBIN=$(@D) go install github.com/aws-cloudformation/rain/cmd/rain@$(RAIN_VERSION)

dist: build $(NFPM) ## build archives, packages and checksums in dist/ for each of PLATFORMS
	rm -rf dist && mkdir dist
	set -e; for platform in $(PLATFORMS); do \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -o dist/binary .; \
		NFPM='$(NFPM)' packaging/pack $$platform '$(VERSION)' dist/binary dist; \
		rm dist/binary; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) purser* > SHA256SUMS

$(NFPM):
	CGO_ENABLED=0 GOBIN=$(@D) go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)

image: ## build the container image, as purser
	docker build --build-arg VERSION='$(VERSION)' --tag purser .

clean: ## remove what build and dist made
	rm -rf purser dist

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
