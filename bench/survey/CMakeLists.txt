diorama_bench(survey SOURCES main.cpp)
