diorama_bench(plot SOURCES main.cpp)
