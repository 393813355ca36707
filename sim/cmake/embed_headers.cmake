# cmake -DFROM=FOLDER -DTO=FILE -P embed_headers.cmake
# Writes every file under a folder as a row {name, text, length} of a C array.
get_filename_component(FROM "${FROM}" ABSOLUTE)
file(GLOB_RECURSE names RELATIVE "${FROM}" "${FROM}/*")
list(FILTER names EXCLUDE REGEX "(^|/)\\.")
set(rows "")
foreach(name IN LISTS names)
  file(READ "${FROM}/${name}" text)
  string(REPLACE "\r" "" text "${text}")
  string(LENGTH "${text}" length)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "?" "\\?" text "${text}") # or ?? might begin a trigraph
  string(REPLACE "\n" "\\n\"\n\"" text "${text}")
  string(APPEND rows "{\"${name}\",\n\"${text}\", ${length}},\n")
endforeach()
file(WRITE "${TO}" "${rows}")
