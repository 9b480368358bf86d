p $seen, defined?(SEEN), ENV['SEEN'], 1.respond_to?(:seen), Dir.children('.')
$seen = SEEN = ENV['SEEN'] = 'yes'
Integer.define_method(:seen) { true }
