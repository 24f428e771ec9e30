add_shell_test(install.moved_prefix moved_prefix.sh SLOW)
add_shell_test(install.fetch_content fetch_content.sh SLOW)
