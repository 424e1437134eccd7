# What the command asks of its system, from Node. cli/system/ has the same for a native one.
add_library(schedlab_system STATIC system.cc)
target_include_directories(schedlab_system PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(schedlab_system PUBLIC schedlab::schedlab embind)

# Links the command into the package's bin/. Above -O1 the link would spend minutes in Binaryen.
function(link_for_node target)
  set(start ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start.js)
  set_target_properties(${target} PROPERTIES SUFFIX .cjs LINK_DEPENDS ${start}
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/wasm/bin)
  target_link_options(${target} PRIVATE -O1 -g0 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH
                      -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB "SHELL:--pre-js ${start}"
                      "SHELL:--extern-pre-js ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/first-line.txt")
endfunction()
