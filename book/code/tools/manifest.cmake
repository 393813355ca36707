# Reads manifest.txt. The row "program saxpy/wide options -O2" sets the list
# program.saxpy/wide.options, and adds saxpy/wide to the list every_program.

set(manifest "${PROJECT_SOURCE_DIR}/manifest.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")

# Rows of free text are left out, since a semicolon or a bracket would upset CMake's lists.
file(STRINGS "${manifest}" rows REGEX "^[a-z]+ [^ ]+ [a-z-]+ [-A-Za-z0-9_.,=+:/ ]+$")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" words "${row}")
  list(POP_FRONT words kind name key)
  set(${kind}.${name}.${key} ${words})
  if(NOT ${kind}.${name})
    set(${kind}.${name} TRUE)
    list(APPEND every_${kind} ${name})
  endif()
endforeach()
