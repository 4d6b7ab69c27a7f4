# Compiles and links the package for Windows with MinGW, by src/Makevars.win. A DLL may leave no
# symbol undefined, so a source that is missing from the objects fails the link. Nothing is run.

MINGW := x86_64-w64-mingw32
WINDOWS := $(BUILD)/windows

# R's rule: unless the text of Makevars.win sets OBJECTS, they are the sources in src/ itself.
WINDOWS_OBJECTS = $(if $(shell grep '^OBJECTS *=' src/Makevars.win),, \
  OBJECTS='$(patsubst src/%.cpp,%.o,$(wildcard src/*.cpp))')
# Stands in for R's Makeconf on Windows.
WINDOWS_RULES = \
  --eval='%.o: %.cpp ; @$(CCACHE) $(MINGW)-g++-posix -std=gnu++17 -O2 -DNDEBUG -Wall \
    $$(PKG_CPPFLAGS) $$(PKG_CXXFLAGS) $(filter-out -std=% -I% -D%,$(CPP_FLAGS)) -c $$< -o $$@' \
  --eval='.SECONDEXPANSION:' \
  --eval='embedqc.dll: $$$$(OBJECTS) ; \
    @$(MINGW)-g++-posix -shared -o $$@ $$^ $$(PKG_LIBS) -L. -lR && \
    echo "Linked $$@ from $$(words $$^) objects"'

.PHONY: windows

windows: needs-windows ## Compile and link the package for Windows with MinGW
	@$(call stage,$(WINDOWS))
	@# This R's exports stand in for those of R.dll.
	@cd $(WINDOWS)/src && { echo EXPORTS; nm -D --defined-only -j $(R_BIN)/../lib/libR.so; } >R.def && \
	  $(MINGW)-dlltool --dllname R.dll --input-def R.def --output-lib libR.a
	@$(MAKE) --no-print-directory -j$(JOBS) -C $(WINDOWS)/src -f Makevars.win \
	  $(WINDOWS_RULES) $(WINDOWS_OBJECTS) SHLIB=embedqc.dll all
