# Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
# It is a module of its own, so it neither sees the golfer's definitions nor is seen by them.
module GolfcheckDriver

# Compiling the driver well would take longer than running it badly.
Base.Experimental.@compiler_options optimize = 0 compile = min infer = false

const PATH = joinpath(@__DIR__, "function" * splitext(@__FILE__)[2])
const DEEPEST = 200

narrowed(items) = isempty(items) ? Int[] : map(identity, items)

# Vectors of scalars, all of one length, become the rows of a matrix.
function simplified(rows)
    is_scalar(cell) = cell isa Union{Number,String}
    is_row(row) = row isa Vector && length(row) == length(rows[1]) > 0 && all(is_scalar, row)
    (isempty(rows) || !all(is_row, rows)) && return narrowed(rows)
    cells = [row[column] for row in rows, column in eachindex(rows[1])]
    return all(cell -> cell isa String && length(cell) == 1, cells) ? map(first, cells) : cells
end

decode_items(input, count) = Any[decode(input) for _ in 1:count]

function decode(input)
    tag, detail = read(input, Char), readline(input)
    tag in "TFN" && return tag == 'N' ? nothing : tag == 'T'
    tag == 'i' && return @something tryparse(Int, detail) parse(BigInt, detail)
    tag == 'd' && return parse(Float64, detail)
    count, width = parse(Int, first(split(detail))), parse(Int, last(split(detail)))
    tag == 's' && return String(read(input, count))
    tag == 'g' && return Matrix{Int}(permutedims(reshape(read(input, count * width), width, count)))
    tag == 'm' && return Dict(decode(input) => decode(input) for _ in 1:count)
    items = decode_items(input, count)
    return tag == 't' ? Tuple(items) : tag == 'e' ? Set(narrowed(items)) : simplified(items)
end

text(value, tag = 's') = string(tag, sizeof(value), '\n', value)

function encode(@nospecialize(value), depth)
    value === nothing && return "N\n"
    value isa Bool && return value ? "T\n" : "F\n"
    value isa Integer && return string('i', value isa Int ? value : BigInt(value), '\n')
    value isa Real && return string('d', Float64(value), '\n')
    value isa Union{AbstractString,AbstractChar,Symbol} && return text(String(string(value)))
    value isa CartesianIndex && return encode(Tuple(value), depth)
    is_data = !(value isa Union{Number,RegexMatch}) && applicable(iterate, value)
    is_data || return text(string(nameof(value isa Function ? Function : typeof(value))), 'x')
    depth < DEEPEST || error("the result holds itself, or nests more than $DEEPEST deep")

    tag = value isa AbstractDict ? 'm' : value isa AbstractSet ? 'e' : value isa Union{Tuple,Pair} ? 't' : 'l'
    parts = String[]
    for item in (value isa AbstractArray && ndims(value) > 1 ? eachslice(value, dims = 1) : value)
        push!(parts, tag == 'm' ? encode(item[1], depth + 1) * encode(item[2], depth + 1) : encode(item, depth + 1))
    end
    return string(tag, length(parts), '\n', join(parts))
end

function describe(error, trace)
    frames = stacktrace(trace)
    golfers = frames[1:something(findlast(frame -> string(frame.file) == PATH, frames), 0)]
    return "ERROR: " * Base.invokelatest(sprint, showerror, error, golfers)
end

function fail(message)
    println(stderr, message)
    exit(1)
end

statements(code) = Meta.isexpr(code, :toplevel) ? mapreduce(statements, vcat, code.args, init = []) : Any[code]

function find_function(name)
    anonymous, named, place = nothing, [], LineNumberNode(1, PATH)
    for statement in statements(Meta.parseall(read(PATH, String), filename = PATH))
        statement isa LineNumberNode && (place = statement)
        value = Core.eval(Main, Expr(:toplevel, place, statement))
        value isa Function || continue
        is_method = Meta.isexpr(statement, :function) && !Meta.isexpr(statement.args[1], :tuple)
        is_method || Meta.isexpr(statement, (:(=), :const)) ? push!(named, value) : (anonymous = value)
    end
    isempty(name) && anonymous !== nothing && return anonymous
    wanted = Symbol(isempty(name) ? "f" : name)
    Base.invokelatest(isdefined, Main, wanted) && return Core.eval(Main, wanted)
    # An alias, such as `~=length`, is not the answer.
    own = unique(filter(value -> parentmodule(value) == Main || value isa ComposedFunction, named))
    isempty(name) && length(own) == 1 && return own[1]
    return fail("the source defines no function `$wanted`; name one with --function=NAME")
end

# Gives a curried function its arguments in turn.
function call(callee, arguments)
    if length(arguments) > 1 && !applicable(callee, arguments...) && applicable(callee, arguments[1])
        inner = callee(arguments[1])
        inner isa Function && return call(inner, arguments[2:end])
    end
    return callee(arguments...)
end

function answer(callee, arguments, wants_argument)
    result = call(callee, arguments)
    wants_argument && (result = arguments[1])
    return (result === true ? "true\n" : "false\n") * encode(result, 0)
end

function main()
    input = IOBuffer(read(stdin))
    marker, name, wanted = readline(input), readline(input), readline(input)
    printed, replies = stdout, fdio(reinterpret(Cint, Libc.dup(RawFD(1))))
    callee = try
        find_function(name)
    catch error
        fail(describe(error, catch_backtrace()))
    end
    while !eof(input)
        arguments = decode_items(input, parse(Int, readline(input)[2:end]))
        reply = try
            Base.invokelatest(answer, callee, arguments, wanted == "argument")
        catch error
            "error\n" * text(describe(error, catch_backtrace()))
        end
        isopen(printed) && flush(printed)
        Libc.flush_cstdio()
        write(replies, marker * reply)
        flush(replies)
    end
end

end

GolfcheckDriver.main()
