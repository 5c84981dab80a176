# bindings/rust/gori-sys/build.rs picks its sources and definitions by the same rule.
gori_platform_sources(sources os */*.c)
if(GORI_STAND_IN)
  list(REMOVE_ITEM sources ${GORI_REPLACED_SOURCES})
  list(APPEND sources ${GORI_BORROWED_SOURCES})
endif()

if(GORI_IO_URING)
  # By linking, so that the host's copy is not taken for a 32-bit, musl or cross build.
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES uring)
  check_c_source_compiles("#define _GNU_SOURCE
    #include <liburing.h>
    int main(void) { return io_uring_submit(0) + IORING_FEAT_RW_CUR_POS; }" GORI_HAVE_LIBURING)
  unset(CMAKE_REQUIRED_LIBRARIES)
else()
  unset(GORI_HAVE_LIBURING CACHE)
endif()

function(gori_library target type)
  add_library(${target} ${type} ${sources})
  add_library(gori::${target} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME gori
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/abi/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE GORI_BUILDING ${GORI_PLATFORM_DEFINITIONS})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wmissing-prototypes)
  endif()
  if(MINGW)
    # No more of C than MSVC has.
    set_target_properties(${target} PROPERTIES C_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -Wpedantic -Wvla)
  endif()
  target_link_libraries(${target} PRIVATE ${GORI_PLATFORM_LIBRARIES})
  if(GORI_HAVE_LIBURING)
    target_link_libraries(${target} PRIVATE uring)
  endif()
endfunction()

if(GORI_HAVE_LIBURING)
  set_source_files_properties(os/linux/ring.c os/no_ring.c
    PROPERTIES COMPILE_DEFINITIONS GORI_HAVE_LIBURING)
endif()

# Its symbols are hidden, so the copies inside a wheel and a rock never interpose on each other.
gori_library(gori_static STATIC)
target_compile_definitions(gori_static PUBLIC GORI_STATIC)

gori_library(gori SHARED)
set(version_script ${PROJECT_SOURCE_DIR}/abi/gori.map)
set_target_properties(gori PROPERTIES
  SOVERSION ${GORI_ABI_MAJOR}
  VERSION ${GORI_ABI_MAJOR}.${GORI_ABI_MINOR}.${PROJECT_VERSION_PATCH}
  LINK_DEPENDS ${version_script})
if(GORI_SANITIZE MATCHES address AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # It has only a constructor, which a linker would not take from an archive.
  target_sources(gori_static INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake/asan_fork.c>)
  target_sources(gori PRIVATE ${PROJECT_SOURCE_DIR}/cmake/asan_fork.c)
endif()
if(GORI_COVERAGE)
  # Forced inlining would count a function's branches again for each of its callers.
  target_compile_options(gori PRIVATE --coverage -fprofile-update=atomic -O0 -Dalways_inline=)
endif()
# A return that follows a system call is mispredicted, so flat call chains pay on every message.
# The installed archive stays plain code, which any linker can read.
include(CheckIPOSupported)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  check_ipo_supported(RESULT has_lto LANGUAGES C)
  set_target_properties(gori PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${has_lto})
endif()
if(WIN32)
  set_target_properties(gori PROPERTIES PREFIX "" RUNTIME_OUTPUT_NAME gori-${GORI_ABI_MAJOR})
elseif(APPLE)
  # Visibility alone picks the exports, and dyld never unloads a library with thread-local data.
  target_link_options(gori PRIVATE LINKER:-dead_strip)
else()
  # nodelete: pool threads outlive their loops, so the code must never be unloaded under them.
  target_link_options(gori PRIVATE LINKER:-Bsymbolic LINKER:-z,nodelete)
  # illumos's linker cannot read the script, so there too visibility picks the exports.
  if(NOT CMAKE_SYSTEM_NAME STREQUAL SunOS)
    target_link_options(gori PRIVATE "LINKER:--version-script=${version_script}")
  endif()
endif()
if(MINGW)
  target_link_options(gori PRIVATE -static-libgcc) # So that it needs only the system's DLLs.
endif()
if(MSVC)
  # Otherwise the archive and the DLL's import library would have one name.
  set_target_properties(gori_static PROPERTIES OUTPUT_NAME gori-static)
endif()

if(SKBUILD OR GORI_BUILD_LUA)
  set_target_properties(gori PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
