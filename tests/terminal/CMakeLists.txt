diorama_tests(terminal SOURCES detection_test.cpp input_test.cpp loop_test.cpp signals_test.cpp writer_test.cpp
  LIBRARIES test_support)
