<?php

// Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.

namespace Golfcheck;

final class Driver
{
    private const DEEPEST = 200;
    private const WORDS = ['T' => true, 'F' => false, 'N' => null, 'inf' => INF, '-inf' => -INF, 'nan' => NAN];

    public static mixed $anonymous = null;
    private static string $input;
    private static int $at = 0;
    /** @var resource */
    private static $replies;

    /** Reads the calls, and gives the source in the form that `eval` takes. */
    public static function start(): string
    {
        self::$input = stream_get_contents(STDIN);
        self::$replies = fopen('php://fd/1', 'w');
        $source = file_get_contents(__DIR__ . '/function.' . pathinfo(__FILE__, PATHINFO_EXTENSION));
        $source = preg_replace(['/\A(\xEF\xBB\xBF)?\s*<\?(php\b)?/i', '/\?>\s*\z/'], '', $source);
        $source = preg_replace('/\A\s*(\w+)[\s;]*\z/', 'fn(...$all) => $1(...$all)', $source);
        $closure = '~(\A|[;}])(\s|//.*|#.*|/\*(?s:.*?)\*/)*+\K(?=(static\s+)?(fn|function)\s*&?\s*\()~i';
        return preg_replace($closure, '\\\\Golfcheck\\\\Driver::$anonymous=', $source, 1) . "\n;";
    }

    public static function serve(): void
    {
        [$marker, $name, $wanted] = [self::line(), self::line(), self::line()];
        $function = self::find(ltrim($name, '$'));
        while (self::$at < strlen(self::$input)) {
            $arguments = self::decode();
            try {
                $result = self::call($function, $arguments);
                $result = $wanted === 'argument' ? $arguments[0] : $result;
                $reply = ($result ? "true\n" : "false\n") . self::encode($result, 0);
            } catch (\Throwable $error) {
                $reply = "error\n" . self::string(self::describe($error));
            }
            while (ob_get_level() && ob_end_flush()) {
                continue;
            }
            fwrite(self::$replies, $marker . $reply);
        }
    }

    public static function describe(\Throwable $error): string
    {
        $text = str_replace(__FILE__, 'DRIVER', (string) $error);
        $text = preg_replace("/DRIVER\(\d+\) : eval\(\)'d code/", 'function.php', $text);
        return preg_replace('/\n(Stack trace:\n#0|#\d+) (DRIVER|\{main\}).*| in DRIVER(:| on line )\d+/', '', $text);
    }

    public static function fail(string $message): void
    {
        file_put_contents('php://stderr', "$message\n");
        exit(1);
    }

    private static function find(string $name): \Closure
    {
        $named = array_filter($GLOBALS, fn($value) => $value instanceof \Closure);
        foreach (get_defined_functions()['user'] as $defined) {
            $named[$defined] = \Closure::fromCallable($defined);
        }
        $function = $name === ''
            ? self::$anonymous ?? $named['f'] ?? (count($named) === 1 ? reset($named) : null)
            : $named[$name] ?? $named[strtolower($name)] ?? null;
        $name = $name ?: 'f';
        return $function ?? self::fail("the source defines no function `$name`; name one with --function=NAME");
    }

    /** Gives a curried function its arguments in turn. */
    private static function call(\Closure $function, array &$arguments): mixed
    {
        $result = $function(...$arguments);
        if (!$result instanceof \Closure) {
            return $result;
        }
        $rest = array_slice($arguments, (new \ReflectionFunction($function))->getNumberOfParameters() ?: 1);
        return $rest ? self::call($result, $rest) : $result;
    }

    private static function take(int $length): string
    {
        self::$at += $length;
        return substr(self::$input, self::$at - $length, $length);
    }

    private static function line(): string
    {
        return substr(self::take(strpos(self::$input, "\n", self::$at) + 1 - self::$at), 0, -1);
    }

    private static function repeat(string $count, \Closure $make): array
    {
        return array_map($make, array_fill(0, (int) $count, null));
    }

    private static function decode(): mixed
    {
        [$tag, $detail] = [self::take(1), self::line()];
        return match ($tag) {
            'i' => (string) (int) $detail === $detail ? (int) $detail : $detail,
            'd' => self::WORDS[$detail] ?? (float) $detail,
            's' => self::take((int) $detail),
            'g' => self::repeat($detail, fn() => array_values(unpack('C*', self::take((int) strstr($detail, ' '))))),
            'l', 't', 'e' => self::repeat($detail, fn() => self::decode()),
            'm' => array_column(self::repeat($detail, fn() => [self::decode(), self::decode()]), 1, 0),
            default => self::WORDS[$tag],
        };
    }

    private static function string(string $text, string $tag = 's'): string
    {
        return $tag . strlen($text) . "\n$text";
    }

    private static function encode(mixed $value, int $depth): string
    {
        return match (true) {
            $value === null => "N\n",
            is_bool($value) => $value ? "T\n" : "F\n",
            is_int($value) => "i$value\n",
            is_float($value) => 'd' . var_export($value, true) . "\n",
            is_string($value) => self::string($value),
            is_array($value) => self::collection($value, $depth),
            is_iterable($value) => self::collection(iterator_to_array($value, false), $depth),
            default => self::string(get_debug_type($value), 'x'),
        };
    }

    /** An array whose keys are all integers is a list, as sorting and filtering leave them out of order. */
    private static function collection(array $items, int $depth): string
    {
        if ($depth >= self::DEEPEST) {
            throw new \Error('the result holds itself, or nests more than ' . self::DEEPEST . ' deep');
        }
        $isMap = array_filter(array_keys($items), 'is_string') !== [];
        $text = ($isMap ? 'm' : 'l') . count($items) . "\n";
        foreach ($items as $key => $item) {
            $text .= ($isMap ? self::encode($key, 0) : '') . self::encode($item, $depth + 1);
        }
        return $text;
    }
}

// At the top level, so that the source's variables are global.
try {
    eval(Driver::start());
} catch (\Throwable $error) {
    Driver::fail(Driver::describe($error));
}
Driver::serve();
