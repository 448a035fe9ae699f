# The core's bindings for the page's worker. build.ts bundles the result with the user interface.
file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(rowcall_web ${binding_sources})
set_target_properties(rowcall_web PROPERTIES SUFFIX .cjs UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(rowcall_web PRIVATE rowcall_core embind)
# The page's content security policy forbids eval.
target_link_options(rowcall_web PRIVATE --no-entry
    -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm)
