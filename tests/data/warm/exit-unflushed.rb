puts 'printed'
$stdout.flush
$kept = IO.new(1, 'w')
$kept.write "kept until the end\n"
