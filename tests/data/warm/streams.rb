[$stdin, $stdout, $stderr].each do |io|
  p [io, io.class, io.fileno, io.sync, io.stat.ftype, io.external_encoding, io.close_on_exec?]
end
p $stdin.lineno, $stdin.pos, $<.filename
text = $<.read
$stdin.rewind
p text.bytesize == $stdin.stat.size, $stdin.read == text
p Array.new(4) { File.open(File::NULL) }.map(&:fileno)
