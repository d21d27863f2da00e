# `make test` needs only Rust and bash. The examples and benchmarks also need LLVM 22 and Python.
LLVM_SUFFIX ?= -22
CPU ?= gfx900
KERNELS ?= tests/bench/kernels
SEEDS ?= 200..100200
FUZZ_SECONDS ?= 600

RELEASE := $(CURDIR)/target/release
VENV := $(CURDIR)/target/venv
ROCM := $(CURDIR)/target/rocm
RUST_VERSION := $(word 2,$(shell rustc --version))
RUST_SOURCE := $(CURDIR)/target/rust-src-$(RUST_VERSION)
PYTHON_FILES := src/python/gcnc $(wildcard examples/*/*.py tests/*/*.py)

.PHONY: build test lint examples python bench fuzz prove fuzz-readers

build:
	cargo build --release

test:
	cargo test

lint: $(VENV)/ready
	cargo fmt --check
	cargo clippy --all-targets --all-features -- -D warnings
	$(VENV)/bin/ruff check $(PYTHON_FILES)
	$(VENV)/bin/mypy $(PYTHON_FILES)

# Without ROCm, or without the source of Rust's library, the examples fetch what they need of these.
ifndef ROCM_PATH
examples: export ROCM_PATH := $(ROCM)/usr
examples: export HIP_DEVICE_LIB_PATH := $(ROCM)/bitcode
examples: $(ROCM)/ready
endif
ifeq ($(wildcard $(shell rustc --print sysroot)/lib/rustlib/src),)
examples: export __CARGO_TESTS_ONLY_SRC_ROOT := $(RUST_SOURCE)/lib/rustlib/src/rust/library
examples: $(RUST_SOURCE)/ready
endif
examples: export PATH := $(RELEASE):$(VENV)/bin:$(PATH)
examples: export GCNC_LIBRARY := $(RELEASE)/libgcnc.so
examples: export CLANG := clang$(LLVM_SUFFIX)
examples: export ZIG := python3 -m ziglang
examples: build $(VENV)/ready
	set -e; for example in examples/*/run; do echo $$example; $$example; done

python: build
	PATH="$(RELEASE):$$PATH" LLVM_SUFFIX=$(LLVM_SUFFIX) tests/python/run

bench: build $(VENV)/ready
	$(VENV)/bin/python tests/bench/bench.py $(KERNELS) --gcnc $(RELEASE)/gcnc --cpu $(CPU) \
		--llvm-suffix=$(LLVM_SUFFIX) --plot target/bench.png
	cargo bench --quiet --bench library

fuzz:
	GCNC_SEEDS=$(SEEDS) cargo test --release --test all -- --ignored --nocapture fuzz::

prove:
	cargo test --release --test all -- --ignored --nocapture prove::

fuzz-readers:
	tests/fuzz/run $(FUZZ_SECONDS)

$(VENV)/ready: tests/requirements.txt
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@

# Debian's packages are unpacked, not installed, which needs no privileges.
$(ROCM)/ready:
	rm -rf $(ROCM) && mkdir -p $(ROCM)
	cd $(ROCM) && apt-get download libamdhip64-dev rocm-device-libs
	cd $(ROCM) && for package in *.deb; do dpkg --extract $$package . || exit; done
	cd $(ROCM) && ln -s "$$(dirname "$$(find usr -name ocml.bc)")" bitcode
	touch $@

$(RUST_SOURCE)/ready:
	micromamba create --quiet --yes --prefix $(RUST_SOURCE) --channel conda-forge --no-deps rust-src=$(RUST_VERSION)
	touch $@
