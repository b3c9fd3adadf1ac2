# A script that writes the file INPUT to OUTPUT as the C string NAME.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "const char ${NAME}[] = \"${bytes}\";\n")
