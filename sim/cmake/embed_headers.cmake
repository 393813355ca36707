# cmake -DFROM=FOLDER [-DCUBLAS=FILES] -DTO=FILE -P embed_headers.cmake
# Writes every file under a folder as a row {name, text, length} of a C array.
# The other files are named as if they were in its folder cublas/.
get_filename_component(FROM "${FROM}" ABSOLUTE)
file(GLOB_RECURSE names RELATIVE "${FROM}" "${FROM}/*")
list(FILTER names EXCLUDE REGEX "(^|/)\\.")
set(rows "")
function(add_row name path)
  file(READ "${path}" text)
  string(REPLACE "\r" "" text "${text}")
  string(LENGTH "${text}" length)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "?" "\\?" text "${text}") # or ?? might begin a trigraph
  string(REPLACE "\n" "\\n\"\n\"" text "${text}")
  set(rows "${rows}{\"${name}\",\n\"${text}\", ${length}},\n" PARENT_SCOPE)
endfunction()

foreach(name IN LISTS names)
  add_row("${name}" "${FROM}/${name}")
endforeach()
foreach(path IN LISTS CUBLAS)
  get_filename_component(name "${path}" NAME)
  add_row("cublas/${name}" "${path}")
endforeach()
file(WRITE "${TO}" "${rows}")
