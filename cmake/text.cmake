# Embeds each .html, .css and .js file under src/ as a NUL-terminated array. For src/report/page.html, declare
#     extern const char embedded_report_page_html[];
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/*.html src/*.css src/*.js)
set(text_sources)
foreach(text IN LISTS texts)
  string(MAKE_C_IDENTIFIER "embedded_${text}" name)
  set(output ${PROJECT_BINARY_DIR}/generated/${name}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${PROJECT_SOURCE_DIR}/src/${text} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake
    DEPENDS src/${text} cmake/embed_text.cmake VERBATIM)
  list(APPEND text_sources ${output})
endforeach()
