# Shortcuts that also do the set-up. The build itself is meson's.
BUILD ?= build
GPU_BUILD ?= $(BUILD)-gpu
RESULTS ?= $(GPU_BUILD)/results

.PHONY: all demo test bench applications gpu-check clean
.NOTPARALLEL:

all:
	@scripts/need-packages build
	@test -e $(BUILD)/build.ninja || meson setup $(BUILD)
	@meson compile -C $(BUILD)

demo: all
	@$(BUILD)/benchmarks/demo

# Configures again, to find the packages that an earlier `make demo` did not need.
test:
	@scripts/need-packages build test
	@meson setup $(BUILD) -Dtests=enabled $$(test -e $(BUILD)/build.ninja && echo --reconfigure)
	@meson compile -C $(BUILD)
	@meson test -C $(BUILD) --print-errorlogs; status=$$?; \
	    python3 scripts/tally.py $(BUILD)/meson-logs/testlog.json && exit $$status

bench: all
	@for name in calls engine byte-order sums-generic sums copies threads cliffs scaling; do \
	    echo "$$name:" && $(BUILD)/benchmarks/$$name && echo || exit; done

applications:
	@benchmarks/applications/run $(BUILD)-applications $(OPTIONS)

# Installs nothing, and has a folder of its own.
gpu-check:
	@PYTHONPATH=scripts python3 -B -m gpu_check "$(GPU_BUILD)" "$(RESULTS)" $(if $(PARTS),--parts $(PARTS)) $(OPTIONS)

clean:
	rm -rf $(BUILD) $(BUILD)-applications $(BUILD)-gpu
