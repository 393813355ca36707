# Makes `ctest --test-dir build` run everything: the programs' tests, in
# build/programs, the simulator's, in build/sim, and those of the machinery, named book/TOPIC.
enable_testing()

file(WRITE "${PROJECT_BINARY_DIR}/programs.cmake" "subdirs(programs sim)\n")
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${PROJECT_BINARY_DIR}/programs.cmake")

# When ctest is run by hand, these see that it tests what the chapters now say.
foreach(slug IN LISTS slugs)
  add_test(NAME compile/${slug} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND sh -c "book/commands/build.sh tangle && { ! grep -qE '^(program|exercise) ${slug}/' build/code/manifest.txt || \
book/commands/compile.sh chapter.${slug}; }")
  set_tests_properties(compile/${slug} PROPERTIES FIXTURES_SETUP ${slug} RESOURCE_LOCK build)
endforeach()

# Their cost makes these start early, so that no core is left idle at the end.
find_files(test_files "book/tests/test_*.py")
foreach(path IN LISTS test_files)
  string(REGEX REPLACE "^book/tests/test_(.*)\\.py$" "\\1" topic ${path})
  set(name book/${topic})
  set(fixture "")
  # Those that drive the solver belong to its chapters, and wait for it to compile.
  if(topic MATCHES "^sph_")
    set(fixture sph-solver)
    if(topic STREQUAL "sph_cluster")
      set(fixture sph-cluster)
    endif()
    set(name ${fixture}/test_${topic})
  endif()
  # The sweep of every page takes minutes, and make test leaves it out.
  if(topic STREQUAL "sweep")
    set(name sweep/pages)
  endif()
  add_test(NAME ${name} COMMAND "${PROJECT_SOURCE_DIR}/book/testing/launch.sh" ${name}
    "${PROJECT_SOURCE_DIR}/book/testing/python.sh" -B -m unittest -v test_${topic}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/book/tests")
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "${fixture}" COST 30)
endforeach()
if(TEST book/site)
  set_tests_properties(book/site PROPERTIES RESOURCE_LOCK build)
endif()
