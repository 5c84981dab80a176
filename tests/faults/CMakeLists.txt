# It replaces glibc's and liburing's functions by name.
if(NOT GORI_HAVE_LIBURING OR CMAKE_CROSSCOMPILING OR GORI_STAND_IN)
  return()
endif()

file(GLOB call_sources CONFIGURE_DEPENDS calls/*.c)
add_library(faulty_calls OBJECT EXCLUDE_FROM_ALL ${call_sources})
target_include_directories(faulty_calls PUBLIC . .. ${PROJECT_SOURCE_DIR}/abi/include)

add_custom_command(OUTPUT faulty_gori.o
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reroute faulty_gori.o
    $<TARGET_OBJECTS:faulty_calls> -- $<FILTER:$<TARGET_OBJECTS:gori>,EXCLUDE,asan_fork>
  DEPENDS reroute infallible.txt faulty_calls $<TARGET_OBJECTS:faulty_calls> gori
  COMMAND_EXPAND_LISTS)

set(player ../conformance/c)
file(GLOB fault_sources CONFIGURE_DEPENDS *.c subjects/*.c ${player}/*.c ${player}/posix/*.c
  ${player}/operations/*.c)
list(FILTER fault_sources EXCLUDE REGEX "conformance/c/(main|scratch)\\.c$")
add_executable(faults EXCLUDE_FROM_ALL ${fault_sources} faulty_gori.o)
target_include_directories(faults PRIVATE ${player})
target_link_libraries(faults PRIVATE faulty_calls uring)

set(followed loop_new loop_default loop_free stream_write stream_write_slices stream_write_lent
  stream_read stream_flush_and_close stream_adopt ipc_send_socket file_send file_close
  request_cancel handle_detach pipe_pair ipc_pair)
list(TRANSFORM followed PREPEND LINKER:--wrap=gori_)
target_link_options(faults PRIVATE ${followed} LINKER:--wrap=system_ipc_name)
