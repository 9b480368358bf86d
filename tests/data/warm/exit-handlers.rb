at_exit { puts "at_exit #{$!.inspect}" }
END { puts 'END' }
BEGIN { puts 'BEGIN' }
trap('EXIT') { puts 'trap' }
ObjectSpace.define_finalizer($kept = Object.new, proc { puts 'finalizer' })
Thread.new { begin; sleep; ensure; puts 'thread'; end }.then { |t| Thread.pass until t.stop? }
exit 3
