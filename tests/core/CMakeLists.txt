diorama_tests(core
  SOURCES
    allocation_test.cpp bad_input_test.cpp cells_test.cpp coverage_test.cpp geometry_test.cpp lighting_test.cpp
    motion_test.cpp options_test.cpp picking_test.cpp scene_test.cpp section_test.cpp shading_views_test.cpp
    frame_text_test.cpp texture_test.cpp wire_test.cpp
  LIBRARIES test_support)
