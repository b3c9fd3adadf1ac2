# The libraries cupper uses. Each shared library costs start-up time, so the small ones are linked statically,
# and Z3 and MPI give only their headers: they are opened with dlopen when a command needs them.
add_library(cupper_libraries INTERFACE)

foreach(name minizip z jansson xxhash)
  find_library(LIBRARY_${name} NAMES lib${name}.a ${name} REQUIRED)
  target_link_libraries(cupper_libraries INTERFACE ${LIBRARY_${name}})
endforeach()
target_link_libraries(cupper_libraries INTERFACE ${CMAKE_DL_LIBS} m pthread)

# The glob has the build configure itself again when Debian's MPI is installed or removed.
set(debian_mpi /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openmpi/include)
file(GLOB debian_mpi_header CONFIGURE_DEPENDS ${debian_mpi}/mpi.h)
if(NOT EXISTS ${MPI_HEADERS}/mpi.h)
  unset(MPI_HEADERS CACHE)
endif()
find_path(MPI_HEADERS mpi.h PATHS ${debian_mpi})
if(MPI_HEADERS)
  target_include_directories(cupper_libraries SYSTEM INTERFACE ${MPI_HEADERS})
  target_compile_definitions(cupper_libraries INTERFACE CUPPER_HAVE_MPI)
endif()
