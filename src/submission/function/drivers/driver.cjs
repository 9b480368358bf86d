// Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
"use strict";

const { fstatSync, openSync, readFileSync, writeSync } = require("fs");
const { Script, runInThisContext } = require("vm");
// Our own copies of the globals, which the golfer may replace.
const { Array, BigInt, Boolean, Buffer, Error, Map, Number, Object, Promise, Set, String, Symbol } = globalThis;
const { process } = globalThis;
const { isArray } = Array;
const { isSafeInteger } = Number;

const PATH = __filename.replace(/[^/\\]*(\.\w+)$/, "function$1");
const DEEPEST = 200;
const WANTS_BIGINT = String("GOLFCHECK_SIGNATURE") === "bigint";
const input = readFileSync(0);
let at = 0;

function line() {
  const start = at;
  at = input.indexOf(10, at) + 1;
  return input.toString("utf8", start, at - 1);
}

/** @template T @param {number} count @param {() => T} make */
function repeat(count, make) {
  const items = [];
  for (let index = 0; index < count; index++) items[index] = make();
  return items;
}

/** @returns {any} */
function decode() {
  const tag = input.toString("latin1", at, ++at);
  const detail = line();
  switch (tag) {
    case "i":
      return !WANTS_BIGINT && isSafeInteger(+detail) ? +detail : BigInt(detail);
    case "d":
      return +detail.replace("inf", "Infinity");
    case "s": {
      const bytes = input.subarray(at, (at += +detail));
      const text = bytes.toString();
      return text.includes("\ufffd") && !bytes.equals(Buffer.from(text)) ? bytes.toString("latin1") : text;
    }
    case "g": {
      const size = detail.split(" ");
      return repeat(+size[0], () => repeat(+size[1], () => (WANTS_BIGINT ? BigInt(input[at++]) : input[at++])));
    }
    case "l":
    case "t":
      return repeat(+detail, decode);
    case "e":
      return new Set(repeat(+detail, decode));
    case "m": {
      const pairs = repeat(+detail, () => /** @type {[any, any]} */ ([decode(), decode()]));
      return pairs.every((pair) => typeof pair[0] === "string") ? Object.fromEntries(pairs) : new Map(pairs);
    }
    default:
      return tag === "N" ? null : tag === "T";
  }
}

/** @param {string} text */
const string = (text, tag = "s") => `${tag}${Buffer.byteLength(text)}\n${text}`;

/** @param {any} value @returns {string} */
function encode(value, depth = 0) {
  if (value === null || value === undefined) return "N\n";
  if (typeof value === "boolean") return value ? "T\n" : "F\n";
  if (typeof value === "bigint" || isSafeInteger(value)) return `i${value}\n`;
  if (typeof value === "number") return `d${value}\n`;
  if (typeof value === "string") return string(value);
  if (typeof value !== "object") return string(typeof value, "x");
  if (depth >= DEEPEST) throw new Error(`the result holds itself, or nests more than ${DEEPEST} deep`);
  if (value instanceof String || value instanceof Number || value instanceof Boolean) {
    return encode(value.valueOf(), depth + 1);
  }
  const prototype = Object.getPrototypeOf(value);
  const isPlain = !value[Symbol.iterator] && (prototype === Object.prototype || prototype === null);
  if (!isPlain && !value[Symbol.iterator]) return string(`${value.constructor?.name}`, "x");

  const tag = isPlain || value instanceof Map ? "m" : value instanceof Set ? "e" : "l";
  const items = isArray(value) ? value : isPlain ? Object.entries(value) : [...value];
  let text = `${tag}${items.length}\n`;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    text += tag === "m" ? encode(item[0], depth + 1) + encode(item[1], depth + 1) : encode(item, depth + 1);
  }
  return text;
}

/** @param {any} error */
function describe(error) {
  const text = error instanceof Error ? `${error.stack}` : `Uncaught ${require("util").inspect(error)}`;
  const isOurs = (/** @type {string} */ row) => /^\s+at /.test(row) && (row.includes(__filename) || /node:/.test(row));
  return text.split("\n").filter((row) => !isOurs(row)).join("\n");
}

/** @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} source */
const compile = (source) => new Script(source, { filename: PATH });

/** Stores the first statement that is an anonymous function, since helpers may follow it. @param {string} source */
function keepingAnonymous(source) {
  const starts = /(?<=^|[;}\n])(?=\s*(async\s*)?(function\s*\*?\s*\(|([\w$]+|\((?:[^()]|\([^()]*\))*\))\s*=>))/g;
  for (const { index } of source.matchAll(starts)) {
    const before = source.slice(0, index);
    const script = attempt(() => compile(before) && compile(`${before};this[""]=${source.slice(index)}`));
    if (script) return script;
  }
  return compile(source);
}

/** @param {string} name @returns {Function} */
function load(name) {
  const source = readFileSync(PATH, "utf8").replace(/^\ufeff/, "");
  const exports = {};
  const scope = Object.assign(globalThis, { require, exports, module: { exports }, __filename: PATH, __dirname });
  process.argv[1] = PATH;
  const last = (name ? compile(source) : keepingAnonymous(source)).runInThisContext({ displayErrors: false });
  const stored = Reflect.get(scope, "");
  Reflect.deleteProperty(scope, "");

  // `let` and `const` make no property, so each word of the source is looked up.
  const lookUp = (/** @type {string} */ word) => attempt(() => runInThisContext(word));
  const isOwn = (/** @type {unknown} */ value) => typeof value === "function" && source.includes(`${value}`);
  const words = new Set(name ? [] : source.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu));
  const own = [...new Set([...words].map(lookUp).filter(isOwn))];
  const choices = name ? [lookUp(name)] : [stored, !own.includes(last) && last, lookUp("f"), own.length < 2 && own[0]];
  const chosen = choices.find((choice) => typeof choice === "function");
  return chosen ?? fail(`the source defines no function \`${name || "f"}\`; name one with --function=NAME`);
}

/** @param {string} message @returns {never} */
function fail(message) {
  writeSync(2, `${message}\n`);
  return process.exit(1);
}

/** Gives a curried function its arguments in turn. @param {Function} callee @param {any[]} values @returns {any} */
function call(callee, values) {
  const result = callee(...values);
  const taken = callee.length || 1;
  if (typeof result !== "function" || taken >= values.length) return result;
  // A parameter with a default has swallowed an argument that was meant for the inner function.
  const hasDefault = /^[^=]*=[^>]/.test(`${callee}`);
  return call(hasDefault ? callee(...values.slice(0, taken)) : result, values.slice(taken));
}

async function main() {
  const [marker, name, wanted] = repeat(3, line);
  // Node would queue what a full pipe does not take, and a reply would overtake it.
  /** @type {any} */ (process.stdout)._handle?.setBlocking?.(true);
  // A descriptor of our own outlives `closeSync(1)`.
  const replies = (fstatSync(1).isFIFO() && attempt(() => openSync("/dev/stdout", "w"))) || 1;
  let callee;
  try {
    callee = load(name);
  } catch (error) {
    fail(describe(error));
  }
  while (at < input.length) {
    const values = decode();
    let reply;
    try {
      let result = call(callee, values);
      if (result instanceof Promise) result = await result;
      if (wanted === "argument") result = values[0];
      reply = (result ? "true\n" : "false\n") + encode(result);
    } catch (error) {
      reply = `error\n${string(describe(error))}`;
    }
    const bytes = Buffer.from(marker + reply);
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(replies, bytes, sent);
  }
}

main();
