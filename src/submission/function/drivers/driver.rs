#[rustfmt::skip]
fn main() {
    golfcheck_serve!([GOLFCHECK_SIGNATURE] {
GOLFCHECK_CODE
        });
}

/// Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
/// It is a module so that the code above sees none of its imports, and it compiles in every edition.
pub mod golfcheck {
    use std::borrow::Cow;
    use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
    use std::convert::TryInto;
    use std::io::{self, Read, Write};
    use std::os::fd::AsFd;
    use std::panic;
    use std::sync::Mutex;

    /// The lines of this file that may hold the golfer's code.
    const CODE: std::ops::Range<u32> = 4..line!();

    #[macro_export]
    macro_rules! golfcheck_serve {
        ([fn $parameters:tt -> impl Iterator<Item = $item:ty> $(+ $bound:tt)*] $code:block) => {
            golfcheck_serve!($parameters, _, |items| Iterator::collect::<Vec<$item>>(items), $code)
        };
        ([fn $parameters:tt -> $result:ty] $code:block) => {
            golfcheck_serve!($parameters, $result, |result| result, $code)
        };
        ((&mut $first:ty $(, $rest:ty)*), $result:ty, $finish:expr, $code:block) => {{
            let input = golfcheck::read_input();
            let function: fn(&mut $first $(, $rest)*) -> $result = $code;
            golfcheck::answer_all(input, |call| {
                call.expect(1 + <[&str]>::len(&[$(stringify!($rest)),*]));
                let first = call.take::<&mut $first>();
                let result = golfcheck::reply(&$finish(function(first $(, call.take::<$rest>())*)));
                if call.wants_argument { golfcheck::reply(&first) } else { result }
            })
        }};
        (($($parameter:ty),*), $result:ty, $finish:expr, $code:block) => {{
            let input = golfcheck::read_input();
            let function: <($($parameter,)*) as golfcheck::Parameters<$result>>::Function = $code;
            golfcheck::answer_all(input, |call| {
                assert!(!call.wants_argument, "only a first parameter that is `&mut` can be changed in place");
                call.expect(<[&str]>::len(&[$(stringify!($parameter)),*]));
                golfcheck::reply(&$finish(function($(call.take::<$parameter>()),*)))
            })
        }};
    }

    /// Spells `fn(&str) -> R` with one fixed lifetime, so that an inferred `R` may borrow from the argument.
    pub trait Parameters<R> {
        type Function;
    }

    pub enum Value {
        Null,
        /// A number or a truth value, as `parse` reads it.
        Word(String),
        Text(Vec<u8>),
        List(Vec<Value>),
    }

    fn line<'a>(input: &mut &'a [u8]) -> &'a str {
        let (line, rest) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap());
        *input = &rest[1..];
        std::str::from_utf8(line).unwrap()
    }

    fn bytes<'a>(input: &mut &'a [u8], length: usize) -> &'a [u8] {
        let (bytes, rest) = input.split_at(length);
        *input = rest;
        bytes
    }

    fn decode(input: &mut &[u8]) -> Value {
        let (tag, detail) = line(input).split_at(1);
        let size = |index| detail.split(' ').nth(index).unwrap().parse::<usize>().unwrap();
        let row = |cells: &[u8]| Value::List(cells.iter().map(|cell| Value::Word(cell.to_string())).collect());
        match tag {
            "N" => Value::Null,
            "T" | "F" => Value::Word((tag == "T").to_string()),
            "i" | "d" => Value::Word(detail.into()),
            "s" => Value::Text(bytes(input, size(0)).into()),
            "g" => Value::List(bytes(input, size(0) * size(1)).chunks(size(1)).map(row).collect()),
            "m" => Value::List((0..size(0)).map(|_| Value::List(vec![decode(input), decode(input)])).collect()),
            _ => Value::List((0..size(0)).map(|_| decode(input)).collect()),
        }
    }

    /// A type that a value can fill. What a reference points to is leaked.
    pub trait Argument: Sized {
        fn of(value: Value) -> Option<Self>;

        fn of_text(text: Vec<u8>) -> Option<Vec<Self>> {
            String::from_utf8(text).ok()?.chars().map(|one| Self::of(Value::Text(one.to_string().into()))).collect()
        }
    }

    pub trait Answer {
        fn encode(&self) -> String;

        fn is_truthy(&self) -> bool {
            true
        }
    }

    macro_rules! arguments {
        ($([$($generics:tt)*] $type:ty: $value:pat => $result:expr;)*) => {$(
            impl<$($generics)*> Argument for $type {
                fn of(value: Value) -> Option<Self> {
                    match Some(value) {
                        Some($value) => $result,
                        _ => None,
                    }
                }
            }
        )*};
    }

    macro_rules! answers {
        ($([$($generics:tt)*] $type:ty: $value:pat => $text:expr $(, $truth:expr)?;)*) => {$(
            impl<$($generics)*> Answer for $type {
                fn encode(&self) -> String {
                    let $value = self;
                    $text
                }

                $(fn is_truthy(&self) -> bool {
                    let $value = self;
                    $truth
                })?
            }
        )*};
    }

    macro_rules! numbers {
        ($tag:literal: $($type:ty)*) => {$(
            arguments! { [] $type: Value::Word(word) => word.parse().ok(); }
            answers! { [] $type: number => format!("{}{number:?}\n", $tag), *number != <$type>::default(); }
        )*};
    }

    macro_rules! tuples {
        () => {
            impl<R> Parameters<R> for () {
                type Function = fn() -> R;
            }
        };
        ($first:ident $first_item:ident $($type:ident $item:ident)*) => {
            impl<R, $first, $($type),*> Parameters<R> for ($first, $($type),*) {
                type Function = fn($first, $($type),*) -> R;
            }
            arguments! {
                [$first: Argument, $($type: Argument),*] ($first, $($type),*): Value::List(items) => {
                    let [$first_item, $($item),*] = items.try_into().ok()?;
                    Some((Argument::of($first_item)?, $(Argument::of($item)?),*))
                };
            }
            answers! {
                [$first: Answer, $($type: Answer),*] ($first, $($type),*): ($first_item, $($item),*) =>
                    collection('t', IntoIterator::into_iter([$first_item.encode(), $($item.encode()),*]));
            }
            tuples!($($type $item)*);
        };
    }

    numbers!('i': i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);
    numbers!('d': f32 f64);
    tuples!(A a B b C c D d E e F f G g H h);

    arguments! {
        [] bool: Value::Word(word) => word.parse().ok();
        [] char: value => String::of(value)?.parse().ok();
        [] String: Value::Text(text) => String::from_utf8(text).ok();
        [] &str: value => Some(String::of(value)?.leak());
        [] &mut str: value => Some(String::of(value)?.leak());
        [T: Argument] &T: value => Some(Box::leak(Box::new(T::of(value)?)));
        [T: Argument] &mut T: value => Some(Box::leak(Box::new(T::of(value)?)));
        [T: Argument] &[T]: value => Some(Vec::of(value)?.leak());
        [T: Argument] &mut [T]: value => Some(Vec::of(value)?.leak());
        [T: Argument, const N: usize] [T; N]: value => Vec::of(value)?.try_into().ok();
        [T: Argument] Option<T>: value => if let Value::Null = value { Some(None) } else { T::of(value).map(Some) };
        [T: Argument] Vec<T>: value => match value {
            Value::Text(text) => T::of_text(text),
            Value::List(items) => items.into_iter().map(T::of).collect(),
            _ => None,
        };
    }

    impl Argument for u8 {
        fn of(value: Value) -> Option<Self> {
            match value {
                Value::Text(text) if text.len() == 1 => Some(text[0]),
                value => u16::of(value)?.try_into().ok(),
            }
        }

        fn of_text(text: Vec<u8>) -> Option<Vec<Self>> {
            Some(text)
        }
    }

    answers! {
        [] (): () => "N\n".into(), false;
        [] bool: truth => if *truth { "T\n" } else { "F\n" }.into(), *truth;
        [] u8: number => format!("i{number}\n"), *number != 0;
        [] char: one => one.to_string().encode();
        [] str: text => format!("s{}\n{text}", text.len());
        [] String: text => text.as_str().encode();
        [] Cow<'_, str>: text => str::encode(text);
        [T: Answer + ?Sized] &T: inner => T::encode(inner), T::is_truthy(inner);
        [T: Answer + ?Sized] &mut T: inner => T::encode(inner), T::is_truthy(inner);
        [T: Answer + ?Sized] Box<T>: inner => T::encode(inner), T::is_truthy(inner);
        [T: Answer] Option<T>: option => option.as_ref().map_or("N\n".into(), T::encode), option.is_some();
        [T: Answer] [T]: items => collection('l', items.iter().map(T::encode));
        [T: Answer, const N: usize] [T; N]: items => items[..].encode();
        [T: Answer] Vec<T>: items => items[..].encode();
        [T: Answer] VecDeque<T>: items => collection('l', items.iter().map(T::encode));
        [T: Answer] HashSet<T>: items => collection('e', items.iter().map(T::encode));
        [T: Answer] BTreeSet<T>: items => collection('e', items.iter().map(T::encode));
        [K: Answer, V: Answer] HashMap<K, V>: map => collection('m', map.iter().map(pair));
        [K: Answer, V: Answer] BTreeMap<K, V>: map => collection('m', map.iter().map(pair));
    }

    fn pair((key, item): (impl Answer, impl Answer)) -> String {
        key.encode() + &item.encode()
    }

    fn collection(tag: char, items: impl ExactSizeIterator<Item = String>) -> String {
        let mut text = format!("{tag}{}\n", items.len());
        text.extend(items);
        text
    }

    pub fn reply(result: &impl Answer) -> String {
        format!("{}\n{}", result.is_truthy(), result.encode())
    }

    pub struct Call {
        arguments: std::vec::IntoIter<Value>,
        pub wants_argument: bool,
    }

    impl Call {
        pub fn expect(&self, count: usize) {
            let given = self.arguments.len();
            assert!(given == count, "the signature has {} parameter(s), but the case has {} argument(s)", count, given);
        }

        pub fn take<T: Argument>(&mut self) -> T {
            let argument = self.arguments.next().and_then(T::of);
            argument.unwrap_or_else(|| panic!("an argument does not fit the type `{}`", std::any::type_name::<T>()))
        }
    }

    pub fn read_input() -> Vec<u8> {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input).unwrap();
        input
    }

    pub fn answer_all(input: Vec<u8>, answer: impl Fn(&mut Call) -> String) {
        static PLACE: Mutex<String> = Mutex::new(String::new());
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().filter(|at| at.file() == file!() && CODE.contains(&at.line()));
            let place = place.map(|at| (at.line() - CODE.start + 1, at.column()));
            let place = place.map(|(line, column)| format!("panicked at function.rs:{line}:{column}:\n"));
            *PLACE.lock().unwrap() = place.unwrap_or_default();
        }));
        let input = &mut &input[..];
        let (marker, _name, wants_argument) = (line(input), line(input), line(input) == "argument");
        let mut replies = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned().unwrap());
        while !input.is_empty() {
            let Value::List(arguments) = decode(input) else { unreachable!("a call is a list") };
            let mut call = Call { arguments: arguments.into_iter(), wants_argument };
            let reply = panic::catch_unwind(panic::AssertUnwindSafe(|| answer(&mut call))).unwrap_or_else(|cause| {
                let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref().copied());
                format!("error\n{}", format!("{}{}", PLACE.lock().unwrap(), message.unwrap_or("panicked")).encode())
            });
            io::stdout().flush().ok();
            replies.write_all(format!("{marker}{reply}").as_bytes()).unwrap();
        }
    }
}
