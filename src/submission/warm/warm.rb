# frozen_string_literal: true

# Starts Ruby once, and forks it for each case. The child returns to the interpreter, which
# parses and runs the program as usual. All names are locals, so the program sees none of them.

streams = ENV.delete('GOLFCHECK_WARM')
ENV.delete('RUBYOPT')

# Unlike Process.wait, Status.wait leaves $? unset for the next child. Ruby 2 has to run cold.
exit! unless Process::Status.respond_to?(:wait)
# Without RubyGems, require is written in C, and tracing C changes the recursion depth for good.
exit! unless method(:require).source_location

# A second IO on a descriptor leaves the buffer, name and encoding of the first as they are.
borrow = ->(descriptor) { IO.for_fd(descriptor, autoclose: false) }

serve = lambda do
  # A forked Ruby reopens its own descriptors, and should find the low numbers free as usual.
  inherited = IO.for_fd(3)
  channel = IO.for_fd(inherited.fcntl(0, 16)) # F_DUPFD, without loading fcntl
  inherited.close

  # Ruby has read the start of the program, and every child moves the offset that they share.
  sources = ObjectSpace.each_object(File).select { |file| !file.closed? && file.path == $0 }
  offsets = sources.map { |file| borrow.call(file.fileno) }.map { |io| [io, io.sysseek(0, :CUR)] }
  standard = { 'stdin' => File::RDONLY, 'stdout' => File::WRONLY, 'stderr' => File::WRONLY }
             .map.with_index { |(name, mode), fd| [borrow.call(fd), "#{streams}/#{name}", mode] }

  GC.start
  channel.syswrite("ready\n")
  while channel.read(1)
    offsets.each { |io, offset| io.sysseek(offset) }
    unless (child = fork)
      Process.setpgid(0, 0)
      standard.each { |io, path, mode| io.reopen(path, mode) }
      channel.syswrite("#{Process.pid}\n")
      return channel.close
    end
    break unless channel.read(1)

    channel.syswrite("#{Process::Status.wait(child).to_i}\n")
  end
  exit!(0)
end

# Ruby lists this file as loaded only after its last line, so the work waits until require ends.
TracePoint.new(:return) do |trace|
  trace.disable
  $LOADED_FEATURES.pop
  serve.call
end.enable(target: method(:require))
