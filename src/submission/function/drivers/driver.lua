-- Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.

-- Our own copies of the library, which the golfer may replace. Lua 5.1 has other names for some of it.
local error, next, rawget, tonumber, tostring, type, xpcall = error, next, rawget, tonumber, tostring, type, xpcall
local load, unpack = loadstring or load, table.unpack or unpack
local byte, find, format, gmatch, gsub, match, sub =
  string.byte, string.find, string.format, string.gmatch, string.gsub, string.match, string.sub
local concat, getinfo, traceback = table.concat, debug.getinfo, debug.traceback
local number_type = math.type or function(number)
  return number % 1 == 0 and -2 ^ 53 < number and number < 2 ^ 53 and "integer"
end
local globals, stdout, stderr, exit = _G, io.stdout, io.stderr, os.exit
local write, flush = stdout.write, stdout.flush

local PATH = gsub(arg[0], "[^/]*(%.%w+)$", "function%1")
local DEEPEST = 200
local WORDS = { T = true, F = false, inf = 1 / 0, ["-inf"] = -1 / 0, nan = 0 / 0 }
local input, at = io.read("*a"), 1

local function take(length)
  at = at + length
  return sub(input, at - length, at - 1)
end

local function line()
  return sub(take(find(input, "\n", at, true) + 1 - at), 1, -2)
end

-- Also gives a list's length, which `#` would get wrong around a nil.
local function decode()
  local tag, detail = take(1), line()
  if tag == "i" or tag == "d" then
    return WORDS[detail] or tonumber(detail)
  elseif tag == "s" then
    return take(tonumber(detail))
  elseif detail == "" then
    return WORDS[tag]
  end
  local items, count = {}, tonumber(match(detail, "%d+"))
  for index = 1, count do
    if tag == "g" then
      items[index] = { byte(take(tonumber(match(detail, " %d+"))), 1, -1) }
    else
      local key = tag ~= "m" and index or decode()
      items[key] = decode()
    end
  end
  return items, count
end

local function text(value, tag)
  return (tag or "s") .. #value .. "\n" .. value
end

local function encode(value, depth)
  local kind = type(value)
  if kind == "nil" or kind == "boolean" then
    return value == nil and "N\n" or value and "T\n" or "F\n"
  elseif kind == "number" then
    return format(number_type(value) == "integer" and "i%d\n" or "d%.17g\n", value)
  elseif kind ~= "table" then
    return kind == "string" and text(value) or text(kind, "x")
  elseif depth >= DEEPEST then
    error("the result holds itself, or nests more than " .. DEEPEST .. " deep", 0)
  end
  local parts, count, length, is_list = {}, 0, #value, true
  for key in next, value do
    count = count + 1
    is_list = is_list and type(key) == "number" and key % 1 == 0 and key > 0 and key <= length
  end
  if is_list then
    for index = 1, length do
      parts[index] = encode(rawget(value, index), depth + 1)
    end
  else
    for key, item in next, value do
      parts[#parts + 1] = encode(key, depth + 1) .. encode(item, depth + 1)
    end
  end
  return (is_list and "l" .. length or "m" .. count) .. "\n" .. concat(parts)
end

local function describe(message)
  local trace = gsub(traceback(tostring(message), 2), "\n\t[^\n]*main%.%w+:%d+:.*", "")
  trace = gsub(trace, "in local 'callee'$", "in the function")
  return (gsub(trace, "\nstack traceback:$", ""))
end

local function fail(message)
  write(stderr, message, "\n")
  exit(1)
end

local function compile(source)
  return load(source, "@" .. PATH)
end

-- A chunk that gives the anonymous function, if there is one. It is no statement, so it is made into one.
local function compile_anonymous(source)
  local chunk = compile("return " .. source)
  for start in gmatch(source, compile(source) and "()%f[%w_]load%s*['\"[]" or "()%f[%w_]function%s*%(") do
    local before, after = sub(source, 1, start - 1), sub(source, start)
    chunk = chunk or compile(before) and compile(before .. " local _ANONYMOUS=" .. after .. "\nreturn _ANONYMOUS")
  end
  return chunk
end

-- A chunk that gives the value of each name in the source, since a local is out of reach afterwards.
local function compile_named(source)
  local fields = {}
  for name in gmatch(source, "[%a_][%w_]*") do
    fields[#fields + 1] = compile("local " .. name) and format("%s=%s,", name, name) or nil
  end
  return compile(source .. "\nreturn{" .. concat(fields) .. "}")
end

local function find_function(name)
  local source = gsub(io.open(PATH, "rb"):read("*a"), "^\239\187\191", "")
  local chunk, syntax_error = name == "" and compile_anonymous(source) or compile_named(source), nil
  if not chunk then
    chunk, syntax_error = compile(source)
  end
  local is_loaded, found = xpcall(chunk or fail(syntax_error), describe)
  if not is_loaded then
    fail(found)
  elseif type(found) == "function" then
    return found
  end
  local named, own = type(found) == "table" and found or globals, {}
  for _, value in next, named do
    own[#own + 1] = type(value) == "function" and getinfo(value, "S").what ~= "C" and value ~= own[1] and value or nil
  end
  local wanted = name == "" and "f" or name
  local chosen = named[wanted] or rawget(globals, wanted) or name == "" and #own == 1 and own[1]
  return type(chosen) == "function" and chosen
    or fail("the source defines no function `" .. wanted .. "`; name one with --function=NAME")
end

local function answer(callee, arguments, count, wants_argument)
  local result, first = callee(unpack(arguments, 1, count)), 1
  -- A curried function is given its other arguments in turn.
  while type(result) == "function" do
    local taken = getinfo(callee, "u").nparams or 1
    first = first + (taken > 0 and taken or 1)
    if first > count then
      break
    end
    callee, result = result, result(unpack(arguments, first, count))
  end
  if wants_argument then
    result = arguments[1]
  end
  return (result and "true\n" or "false\n") .. encode(result, 0)
end

local marker, name, wanted = line(), line(), line()
local callee = find_function(name)
while at <= #input do
  local arguments, count = decode()
  local is_answered, reply = xpcall(function()
    return answer(callee, arguments, count, wanted == "argument")
  end, describe)
  flush(stdout)
  write(stdout, marker .. (is_answered and reply or "error\n" .. text(reply)))
  flush(stdout)
end
