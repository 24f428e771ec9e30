include(../samples/PythonTest.cmake)

add_python_test(docs.links test_links.py)
add_python_test(docs.commands test_commands.py)
add_python_test(docs.tutorials test_tutorials.py)
add_python_test(docs.chart test_chart.py)
