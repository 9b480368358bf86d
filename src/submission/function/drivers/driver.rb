# frozen_string_literal: true

# Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
class GolfcheckDriver
  PATH = File.join(File.dirname(__FILE__), "function#{File.extname(__FILE__)}")
  DEEPEST = 200
  WORDS = { 'T' => true, 'F' => false, 'N' => nil, 'inf' => Float::INFINITY, '-inf' => -Float::INFINITY,
            'nan' => Float::NAN }.freeze

  def initialize
    @input = $stdin.binmode.read
    @at = 0
    @built_in = variables
    @stdout = $stdout
    @replies = $stdout.dup.binmode
    @replies.sync = true
  end

  def run
    marker, name, wanted = Array.new(3) { line }
    function = load(name.force_encoding('UTF-8'))
    while @at < @input.size
      reply = answer(function, decode, wanted == 'argument')
      [@stdout, $stdout].each { |stream| flush(stream) }
      @replies.write(marker + reply)
    end
  end

  def take(length)
    @at += length
    @input.byteslice(@at - length, length)
  end

  def line
    take(@input.index("\n", @at) + 1 - @at).chop
  end

  def decode
    tag = take(1)
    detail = line
    case tag
    when 'i' then detail.to_i
    when 'd' then WORDS.fetch(detail) { detail.to_f }
    when 's' then take(detail.to_i).force_encoding('UTF-8').then { |text| text.valid_encoding? ? text : text.b }
    when 'g' then Array.new(detail.to_i) { take(detail[/ .*/].to_i).bytes }
    when 'l', 't' then Array.new(detail.to_i) { decode }
    when 'e' then require('set').then { Array.new(detail.to_i) { decode }.to_set }
    when 'm' then Array.new(detail.to_i) { [decode, decode] }.to_h
    else WORDS[tag]
    end
  end

  def string(text, tag = 's')
    "#{tag}#{text.bytesize}\n".b << text.b
  end

  def encode(value, depth = 0)
    case value
    when nil, true, false then "#{WORDS.key(value)}\n"
    when Integer then "i#{value}\n"
    when Float then "d#{value}\n"
    when Rational then encode(value.denominator == 1 ? value.to_i : value.to_f)
    when String, Symbol then string(value.to_s)
    when Hash then collection("m#{value.size}", value.to_a.flatten(1), depth)
    when Enumerable then value.to_a.then { |items| collection("#{set?(value) ? 'e' : 'l'}#{items.size}", items, depth) }
    else string(value.class.to_s, 'x')
    end
  end

  def set?(value)
    defined?(Set) && value.is_a?(Set)
  end

  def collection(head, items, depth)
    Kernel.raise "the result holds itself, or nests more than #{DEEPEST} deep" if depth >= DEEPEST
    items.each_with_object("#{head}\n".b) { |item, text| text << encode(item, depth + 1) }
  end

  def describe(error)
    trace = error.backtrace.to_a.reject { |frame| frame.start_with?(__FILE__) }
    error.set_backtrace(trace.empty? ? [PATH] : trace)
    error.full_message(highlight: false, order: :top)
  end

  def compiles?(source)
    RubyVM::InstructionSequence.compile(source)
  rescue SyntaxError
    false
  end

  # Stores the first statement that is an anonymous function, since helpers may follow it.
  def keeping_anonymous(source)
    return source unless compiles?(source)

    source.b.scan(/(?:^|;)(?=[ \t]*(?:->|(?:lambda|proc)\s*(?:\{|do\b)))/) do
      at = Regexp.last_match.end(0)
      before = source.byteslice(0, at)
      return "#{before}Thread.current[:anonymous]=#{source.byteslice(at..)}" if compiles?(before)
    end
    source
  end

  def variables
    constants = Object.constants.reject { |name| Object.autoload?(name) }
    TOPLEVEL_BINDING.local_variables + Kernel.global_variables + constants
  end

  # The procs and methods at the top level, by name.
  def definitions
    scope = TOPLEVEL_BINDING
    methods = Object.private_instance_methods(false) + Object.public_instance_methods(false)
    procs = (variables - @built_in).map { |name| [name, scope.eval(name.to_s)] }
    found = procs.select { |_, value| value.is_a?(Proc) } + methods.map { |name| [name, scope.receiver.method(name)] }
    found.to_h.transform_keys { |name| name.to_s.delete_prefix('$') }
  end

  def load(name)
    source = File.read(PATH, mode: 'rb:BOM|UTF-8')
    last = TOPLEVEL_BINDING.eval(name.empty? ? keeping_anonymous(source) : source, PATH, 1)
    named = definitions
    (name.empty? ? default_function(last, named) : named[name]) ||
      Kernel.abort("the source defines no function `#{name.empty? ? 'f' : name}`; name one with --function=NAME")
  rescue ScriptError, StandardError => e
    Kernel.abort(describe(e))
  end

  def default_function(last, named)
    own = named.values.select { |function| function.source_location&.first == PATH }.uniq
    anonymous = [Thread.current[:anonymous], last].find { |value| value.is_a?(Proc) || value.is_a?(Method) }
    (anonymous unless named.value?(anonymous)) || named['f'] || (own.first if own.size == 1)
  end

  # Gives a curried function its arguments in turn.
  def call(function, arguments)
    kinds = function.parameters.map(&:first)
    return function.call(*arguments) if kinds.empty? || kinds.size >= arguments.size || kinds.include?(:rest)

    inner = function.call(*arguments.take(kinds.size))
    inner.is_a?(Proc) ? call(inner, arguments.drop(kinds.size)) : function.call(*arguments)
  end

  def answer(function, arguments, wants_argument)
    result = call(function, arguments)
    result = arguments.first if wants_argument
    (result ? "true\n" : "false\n") + encode(result)
  rescue ScriptError, StandardError, SystemStackError => e
    "error\n#{string(describe(e))}"
  end

  def flush(stream)
    stream.flush if stream.respond_to?(:flush)
  rescue IOError, SystemCallError
    @stdout = $stdout = @replies.dup
  end
end

Object.send(:remove_const, :GolfcheckDriver).new.run
