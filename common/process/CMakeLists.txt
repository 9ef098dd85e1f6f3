add_common_library(process SOURCES process.cpp scratch_folder.cpp PRIVATE unblock_net)
