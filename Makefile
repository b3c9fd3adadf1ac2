# A thin front to CMake. SANITIZE=address,undefined, SANITIZE=thread and STRESS=1 each build in a folder of their own.
comma := ,
BUILD ?= build$(if $(SANITIZE),-$(subst $(comma),-,$(SANITIZE)))$(if $(STRESS),-stress)
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
NINJA = ninja -C $(BUILD) -j $(JOBS) -k 0
CTEST = ctest --test-dir $(BUILD) -j 2 --output-on-failure --no-tests=error

.PHONY: all demo test unit lint bench fuzz install package clean
.NOTPARALLEL:

all: $(BUILD)/build.ninja
	@$(NINJA)

$(BUILD)/build.ninja:
	cmake -S . -B $(BUILD) -G Ninja -DSANITIZE=$(SANITIZE) -DSTRESS=$(if $(STRESS),ON,OFF)

packages-%:
	@tools/install-packages build $*

# Exit code 1 means that cupper found the race.
demo: packages-build all
	javac -g --release 17 examples/racer/Racer.java
	$(BUILD)/cupper check examples/racer/Racer.jpf; test $$? = 1

# ONLY=REGEX runs the tests whose names match.
test: packages-test all
	@$(NINJA) unit_tests
	@$(CTEST) $(if $(ONLY),-R '$(ONLY)')

# ONLY=NAME builds and runs tests/unit/NAME.c alone.
unit: $(BUILD)/build.ninja
	@$(NINJA) $(or $(ONLY),unit_tests)
	@$(CTEST) -R '^unit/$(if $(ONLY),$(ONLY)$$)'

lint: packages-lint all
	@tools/lint

# SECTIONS="verdict racer ..." picks what to measure, and JPF=LAUNCHER measures JPF beside it.
# SECTIONS=heavy measures big heaps, many threads and long paths, and BASELINE=LAUNCHER an earlier cupper beside them.
# SECTIONS=projects SUITES=FOLDER tallies the verdicts on other projects' tests.
# SECTIONS=jcstress JCSTRESS=CLASS_PATH tallies the outcomes of compiled jcstress tests.
# SECTIONS=fuzzing JAZZER=LAUNCHER sets `explore` against Jazzer on eight libraries, and OUT=FOLDER keeps the runs.
bench: packages-bench all
	bench/run $(SECTIONS)

# SECONDS_EACH=N fuzzes each target for that long, and ONLY=NAME picks tests/fuzz/NAME.c.
fuzz: packages-lint
	@tests/fuzz/run $(or $(SECONDS_EACH),600) $(ONLY)

install: all
	cmake --install $(BUILD) --prefix '$(PREFIX)'

package: all
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
