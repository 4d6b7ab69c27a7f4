# Sanitizers and other compilers. The core includes no R header, so the program in tests/core/
# checks it alone wherever R cannot run. CORE_ARGS=quick shortens that check.

CORE_SOURCES := $(wildcard src/core/*/*.cpp)
CHECK_SOURCES := $(wildcard tests/core/*.cpp)
CORE_HEADERS := $(wildcard src/core/*.h src/core/*/*.h tests/core/*.h)
CCACHE := $(shell command -v ccache)

# Rules for .build/core/$(1)/check_core, built by the command $(2) with the link flags $(3).
define core_build
.build/core/$(1)/%.o: %.cpp $(CORE_HEADERS) tools/robustness.mk
	@mkdir -p $$(@D)
	@$(CCACHE) $(2) -O2 -pthread $$(CPP_FLAGS) $(WARNINGS) -Werror -c $$< -o $$@
.build/core/$(1)/check_core: $(patsubst %.cpp,.build/core/$(1)/%.o,$(CORE_SOURCES) $(CHECK_SOURCES))
	@$(2) -pthread $$^ -o $$@ $(3)
endef

$(eval $(call core_build,tsan,g++ -g -fsanitize=thread))
$(eval $(call core_build,clang,clang++))
$(eval $(call core_build,aarch64,aarch64-linux-gnu-g++,-static))
$(eval $(call core_build,portable,g++ -DEMBEDQC_PORTABLE_VECTORS))
$(eval $(call core_build,plain,g++))
$(eval $(call core_build,static,g++,-static))

.build/core/plain/stages: $(patsubst %.cpp,.build/core/plain/%.o,$(CORE_SOURCES) bench/stages.cpp)
	@g++ -pthread $^ -o $@ -lhwy_contrib -lhwy -lopenblas

SANITIZED := -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
# R itself is not instrumented, so the run-time libraries are preloaded; libstdc++ too, or ASan
# cannot intercept exceptions. R frees nothing at exit, which would count as leaks.
SANITIZER_ENV = ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
  UBSAN_OPTIONS=print_stacktrace=1 \
  LD_PRELOAD=$(shell g++ -print-file-name=libasan.so):libubsan.so.1:libstdc++.so.6

.PHONY: test-core sanitize sanitize-address sanitize-thread cross emulate-avx512

# This links the package's own objects, which saves compiling them again.
test-core: $(INSTALLED) ## Check the C++ core against naive code, without R
	@$(IN_PARALLEL) $(CHECK_SOURCES:%.cpp=.build/core/plain/%.o)
	@g++ -pthread $(CHECK_SOURCES:%.cpp=.build/core/plain/%.o) $(BUILD)/source/src/core/*/*.o \
	  -o $(BUILD)/check_core
	$(BUILD)/check_core $(CORE_ARGS)

sanitize: sanitize-address sanitize-thread ## Run the tests under ASan and UBSan, and the core under TSan

sanitize-address:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized \
	  EXTRA_CXXFLAGS='$(SANITIZED)' TEST_ENV='$(SANITIZER_ENV)'

sanitize-thread: needs-build
	@$(IN_PARALLEL) .build/core/tsan/check_core
	TSAN_OPTIONS=halt_on_error=1 .build/core/tsan/check_core $(CORE_ARGS)

cross: needs-cross ## Check the core by clang, without intrinsics, and on aarch64 under qemu
	@$(IN_PARALLEL) $(patsubst %,.build/core/%/check_core,clang portable aarch64)
	.build/core/portable/check_core $(CORE_ARGS)
	.build/core/clang/check_core $(CORE_ARGS)
	qemu-aarch64 .build/core/aarch64/check_core $(CORE_ARGS)

# A guest that hangs or panics never powers off. CORE_ARGS=quick needs about twenty minutes.
EMULATION_SECONDS ?= 3600

emulate-avx512: needs-emulate-avx512 ## Check the AVX-512 kernels in Bochs, on x86-64 Debian
	@$(IN_PARALLEL) .build/core/static/check_core
	sh tools/emulate-avx512.sh .build/core/static/check_core .build/bochs \
	  $(EMULATION_SECONDS) $(CORE_ARGS)
