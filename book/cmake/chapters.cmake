# Finds the chapters and tangles them. Sets `slugs`, in reading order,
# `number_of_SLUG` and `plain_of_SLUG`, the files that are copied as they are.

find_files(sources "chapters/*/*.nw")
find_files(tangle_tools "book/tangle/*")
# A chapter saved as text.md is refused below, and not passed over in silence.
find_files(folders "chapters/*/*.nw" "chapters/*/text.*")
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)

# Names that the build has other uses for, as pages, folders or groups of tests.
set(reserved all backend book build compile contents exercises find-gpu index playground
  published records sim sweep terms tools)

foreach(folder IN LISTS folders)
  if(NOT folder MATCHES "^chapters/([0-9][0-9]|[A-Z])-([a-z][a-z0-9-]*)$")
    message(FATAL_ERROR "${folder}: name a chapter's folder like 05-saxpy, or A-setup for an appendix")
  endif()
  set(number ${CMAKE_MATCH_1})
  set(slug ${CMAKE_MATCH_2})
  if(slug IN_LIST slugs OR slug IN_LIST reserved)
    message(FATAL_ERROR "${folder}: the name ${slug} is taken")
  endif()
  if(DEFINED folder_of_${number})
    message(FATAL_ERROR "${folder}: ${folder_of_${number}} has the same number")
  endif()
  set(folder_of_${number} ${folder})
  if(NOT "${folder}/text.nw" IN_LIST sources)
    message(FATAL_ERROR "${folder}: a chapter begins in text.nw, and there is none")
  endif()
  list(APPEND slugs ${slug})
  string(REGEX REPLACE "^0([0-9])" "\\1" number_of_${slug} ${number})

  set(others ${sources})
  list(FILTER others INCLUDE REGEX "^${folder}/")
  list(REMOVE_ITEM others ${folder}/text.nw)
  find_files(plain RECURSE "${folder}/*")
  list(FILTER plain EXCLUDE REGEX "\\.nw$|^${folder}/mutants\\.txt$")
  set(plain_of_${slug} ${plain})
  set(inputs ${folder}/text.nw ${others} ${plain})
  step("Tangling ${slug}"
    MAKES build/tangled/${slug}/stream build/tangled/${slug}.sums build/tangled/${slug}.facts
    FROM ${inputs} ${tangle_tools}
    RUN book/tangle/chapter.sh ${slug} ${inputs})
  list(APPEND tangled build/tangled/${slug}.sums build/tangled/${slug}.facts)
endforeach()

step("Writing the manifest" MAKES build/tangled/manifest.txt
  FROM ${tangled} ${tangle_tools} book/code/tools/strip.awk sim/flags.txt
  RUN book/tangle/manifest.sh ${slugs})
goal(tangle "Updating build/code" FROM build/tangled/manifest.txt RUN book/tangle/publish.sh ${slugs})

# A chapter that was renamed or removed takes its working files and its listings with it.
file(GLOB gone RELATIVE "${PROJECT_BINARY_DIR}/tangled" "${PROJECT_BINARY_DIR}/tangled/*/stream")
list(TRANSFORM gone REPLACE "/stream$" "")
list(REMOVE_ITEM gone ${slugs})
foreach(slug IN LISTS gone)
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/tangled/${slug}")
  made(${slug}.html)
endforeach()
