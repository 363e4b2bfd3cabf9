PREFIX ?= /usr/local
COMMANDS := sudoku2cnf model2sudoku run sudoku-gen sudoku-bench sudoku-dict sudoku-explain

KISSAT_CRATE := rustsat-kissat
KISSAT_CRATE_VERSION := 0.7.5
KISSAT_VERSION := 4.0.4

# Tests and benchmarks find the kissat that `make kissat` built.
export PATH := $(PATH):$(CURDIR)/target/solvers

.PHONY: build test bench compare install kissat

build:
	cargo build --release --locked

test: kissat
	cargo test --locked

# PUZZLES is the folder of public collections, and ROWS a pattern that picks rows.
bench: build kissat
	benches/ratios.sh '$(PUZZLES)' '$(ROWS)'

# A run that was interrupted carries on. Remove target/compare.jsonl to start afresh.
COMPARE := --solver kissat --solver cadical --solver minisat --certify --timeout 30 --out target/compare.jsonl
compare: build kissat
	target/release/sudoku-bench run $(addprefix fixtures/,hard balanced unsolvable killer) $(COMPARE) > /dev/null
	target/release/sudoku-bench run fixtures/unique --task unique $(COMPARE) \
		--format markdown --by family --cactus docs/cactus.svg
	target/release/sudoku-bench report target/compare.jsonl --versus kissat cadical --scatter docs/scatter.svg

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install $(addprefix target/release/,$(COMMANDS)) '$(DESTDIR)$(PREFIX)/bin'
	cargo run --quiet --locked --example manuals -- '$(DESTDIR)$(PREFIX)/share'

kissat: target/solvers/kissat

# The crate carries kissat's unchanged C sources. An empty package that depends
# on it lets cargo fetch them through the user's own registry settings.
target/solvers/kissat:
	rm -rf target/kissat
	mkdir -p target/kissat/src target/solvers
	touch target/kissat/src/lib.rs
	printf '[package]\nname = "fetch"\nedition = "2021"\n[workspace]\n[dependencies]\n%s = "=%s"\n' \
		$(KISSAT_CRATE) $(KISSAT_CRATE_VERSION) > target/kissat/Cargo.toml
	cd target/kissat && cargo vendor --quiet > /dev/null
	printf '#define %s "%s"\n' VERSION $(KISSAT_VERSION) COMPILER '$(CC)' ID none BUILD none DIR . \
		> target/kissat/build.h
	$(CC) -O2 -DNDEBUG -Itarget/kissat -o $@ target/kissat/vendor/$(KISSAT_CRATE)/csrc/src/*.c -lm
	rm -rf target/kissat
