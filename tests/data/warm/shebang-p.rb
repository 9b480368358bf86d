#!ruby -p
BEGIN { puts "start #{$.} #{$-p}" }
$_ = "#{$.} #{$_.bytesize}\n"
