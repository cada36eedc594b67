diorama_tests(detail SOURCES background_test.cpp levels_test.cpp ${PROJECT_SOURCE_DIR}/src/app/detail.cpp
  LIBRARIES test_support)
