diorama_bench(detail SOURCES main.cpp models.cpp)
