p %w[INT TERM HUP PIPE CHLD USR1 ALRM].map { |name| trap(name, 'DEFAULT') }, Process.waitall
$stdout.flush
Process.kill :TERM, $$
sleep 1
