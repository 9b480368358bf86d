at_exit { p $!, $!.backtrace.map { |line| line.delete_prefix(__FILE__) } }
puts 'before'
1 / 0
