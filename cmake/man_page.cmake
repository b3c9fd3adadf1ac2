# Writes the man page OUTPUT from TEMPLATE, with the commands and options that PROGRAM's own help lists.
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "Commands:\n(  [^\n]*\n)+" listed "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listed}")

set(sections "")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  execute_process(COMMAND ${PROGRAM} ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^Usage: ([^\n]*)\n\n([^\n]*)\n.*Options:\n(.*\n)\nExamples:" parts "${help}")
  set(heading ".SS \"${CMAKE_MATCH_1}\"\n${CMAKE_MATCH_2}\n")
  string(REGEX REPLACE "  (-[^ \n]*( [^ \n]+)*)[ \n] +([^\n]*)\n" ".TP\n.B \\1\n\\3\n" options "${CMAKE_MATCH_3}")
  string(APPEND sections "${heading}${options}")
endforeach()
string(REPLACE "-" "\\-" sections "${sections}")

file(READ ${TEMPLATE} page)
string(REPLACE "COMMANDS_FROM_HELP\n" "${sections}" page "${page}")
file(WRITE ${OUTPUT} "${page}")
