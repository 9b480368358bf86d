p DATA.lineno, DATA.pos, DATA.read
DATA.rewind
p DATA.gets
__END__
first
second
