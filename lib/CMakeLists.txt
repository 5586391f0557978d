# In the order of the layers: a library uses only those above it.
add_subdirectory(Symbolic)
add_subdirectory(Cuda)
add_subdirectory(Trace)
add_subdirectory(Execution)
add_subdirectory(Faults)
add_subdirectory(Checks)
add_subdirectory(Report)
add_subdirectory(Frontend)
