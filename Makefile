# A thin front to CMake. SANITIZE=address,undefined, SANITIZE=thread and STRESS=1 each build in a folder of their own.
comma := ,
BUILD ?= build$(if $(SANITIZE),-$(subst $(comma),-,$(SANITIZE)))$(if $(STRESS),-stress)
JOBS ?= $(shell nproc)
NINJA = ninja -C $(BUILD) -j $(JOBS) -k 0

.PHONY: all unit clean

all: $(BUILD)/build.ninja
	@$(NINJA)

$(BUILD)/build.ninja:
	cmake -S . -B $(BUILD) -G Ninja -DSANITIZE=$(SANITIZE) -DSTRESS=$(if $(STRESS),ON,OFF)

# ONLY=NAME builds and runs tests/unit/NAME.c alone.
unit: $(BUILD)/build.ninja
	@$(NINJA) $(or $(ONLY),unit_tests)
	@ctest --test-dir $(BUILD) -j 2 --output-on-failure -R '^unit/$(if $(ONLY),$(ONLY)$$)'

clean:
	rm -rf $(BUILD)
