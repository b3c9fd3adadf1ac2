# A script that writes the class files under CLASSES to OUTPUT as the C table built_in_${SET}, sorted by name.
# EXTENSION names files of another kind.
if(NOT EXTENSION)
  set(EXTENSION class)
endif()
file(GLOB_RECURSE names RELATIVE ${CLASSES} ${CLASSES}/*.${EXTENSION})
list(TRANSFORM names REPLACE "\\.${EXTENSION}$" "")
list(SORT names)
list(LENGTH names count)

set(text "#include \"classfile/built_in.h\"\n\nstatic const BuiltInClass classes[] = {\n")
foreach(name IN LISTS names)
  file(SIZE "${CLASSES}/${name}.${EXTENSION}" size)
  file(READ "${CLASSES}/${name}.${EXTENSION}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND text "    {\"${name}\", (const uint8_t *)\"${bytes}\", ${size}},\n")
endforeach()
string(APPEND text "    {0},\n};\n\nconst BuiltInTable built_in_${SET} = {classes, ${count}};\n")
file(WRITE ${OUTPUT} "${text}")
