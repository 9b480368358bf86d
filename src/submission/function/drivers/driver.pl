#!/usr/bin/env perl
# Calls a golfer's function for golfcheck. docs/drivers.md describes the protocol.
package Golfcheck;

# It comes first, so that the source sees none of our variables or pragmas.
sub evaluate { return eval shift }    ## no critic (ProhibitStringyEval, RequireUseStrict, RequireUseWarnings)

# A flag such as -Mbigint is meant for the source alone.
BEGIN { ( $^H, %^H ) = 0 }    ## no critic (RequireLocalizedPunctuationVars, RequireUseStrict, RequireUseWarnings)
use strict;
use warnings;
no warnings 'recursion';    ## no critic (ProhibitNoWarnings)
use B ();

my $PATH    = __FILE__ =~ s{[^/]*([.]\w+)\z}{function$1}xr;
my $DEEPEST = 200;
my $input   = slurp( \*STDIN );
my $at      = 0;
our $ANONYMOUS;

sub slurp {
    my ($file) = @_;
    binmode $file;
    local $/ = undef;
    return scalar <$file>;
}

sub take {
    my ($length) = @_;
    $at += $length;
    return substr $input, $at - $length, $length;
}

sub line {
    return substr take( index( $input, "\n", $at ) + 1 - $at ), 0, -1;
}

sub decode {
    my ( $tag, $detail ) = ( take(1), line() );
    if ( $tag eq 'i' && 0 + $detail ne $detail ) {
        require Math::BigInt;
        return Math::BigInt->new($detail);
    }
    if ( $tag eq 'g' ) {
        my ( $height, $width ) = split q{ }, $detail;
        return [ map { [ unpack 'C*', take($width) ] } 1 .. $height ];
    }
    return 0 + $detail                             if $tag eq 'i' || $tag eq 'd';
    return take($detail)                           if $tag eq 's';
    return [ map { decode() } 1 .. $detail ]       if index( 'lte', $tag ) >= 0;
    return +{ map { decode() } 1 .. 2 * $detail } if $tag eq 'm';
    return $tag eq 'N' ? undef : $tag eq 'T';
}

sub string {
    my ( $text, $tag ) = @_;
    utf8::encode($text) if utf8::is_utf8($text);
    return ( $tag // 's' ) . length($text) . "\n$text";
}

# Perl tells a truth value from a string only since 5.36, where it warns that this is experimental.
sub is_bool {
    my ($value) = @_;
    no warnings;    ## no critic (ProhibitNoWarnings)
    return defined &builtin::is_bool && builtin::is_bool($value);
}

sub encode_scalar {
    my ($value) = @_;
    return "N\n"                  if !defined $value;
    return $value ? "T\n" : "F\n" if is_bool($value);
    my $flags = B::svref_2object( \$value )->FLAGS;
    return string("$value") if $flags & B::SVf_POK || !( $flags & ( B::SVp_IOK | B::SVp_NOK ) );
    return "i$value\n"      if $flags & B::SVf_IOK;
    return sprintf $value == int $value && abs $value < 2**53 ? "i%d\n" : "d%.17g\n", $value;
}

sub encode {
    my ( $value, $depth ) = @_;
    my $kind = ref $value or return encode_scalar($value);
    return ( $value->is_int ? 'i' : 'd' ) . "$value\n" if $kind =~ /\AMath::Big(?:Int|Float)\z/x;
    return string( $kind, 'x' )                        if $kind ne 'ARRAY' && $kind ne 'HASH';
    die "the result holds itself, or nests more than $DEEPEST deep\n" if $depth >= $DEEPEST;
    my ( $head, @items ) = $kind eq 'HASH' ? ( 'm' . keys %{$value}, %{$value} ) : ( 'l' . @{$value}, @{$value} );
    return join q{}, "$head\n", map { encode( $_, $depth + 1 ) } @items;
}

# The subs that the source defined or put in a variable, by name.
sub definitions {
    my %found;
    for my $name ( grep { /\A[[:alpha:]]\w*\z/x } keys %main:: ) {
        my $glob = \$main::{$name};
        for my $code ( main->can($name), ref $glob eq 'GLOB' ? ${ *{$glob}{SCALAR} } : () ) {
            $found{$name} //= $code if ref $code eq 'CODE' && B::svref_2object($code)->FILE eq $PATH;
        }
    }
    return %found;
}

sub load {
    my ($name) = @_;
    open my $file, '<', $PATH or die "$PATH: $!\n";
    my $source = slurp($file) =~ s/\A\xEF\xBB\xBF//xr;
    close $file;
    $source =~ s/\A(?=\s*sub\s*[{(])/\$Golfcheck::ANONYMOUS=/x;
    my $final = evaluate(qq{package main;\n#line 1 "$PATH"\n$source});
    die $@ if $@;    ## no critic (RequireCarping)

    my %named = definitions();
    my %own   = map { $_ => $_ } values %named;
    my @anonymous = grep { ref eq 'CODE' && !$own{$_} } $ANONYMOUS, $final;
    my @defaults  = ( @anonymous, $named{f}, keys %own == 1 ? values %own : () );
    my ($function) = grep { defined } $name ? $named{$name} : @defaults;
    $name ||= 'f';
    return $function // die "the source defines no function `$name`; name one with --function=NAME\n";
}

sub answer {
    my ( $function, $arguments, $wants_argument ) = @_;
    my @results = $function->( @{$arguments} );

    # A curried function is given its other arguments in turn.
    for my $next ( 1 .. $#{$arguments} ) {
        last if @results != 1 || ref $results[0] ne 'CODE';
        @results = $results[0]->( @{$arguments}[ $next .. $#{$arguments} ] );
    }
    @results = $arguments->[0] if $wants_argument;
    my $is_truthy = @results == 1 ? $results[0] : @results;
    return ( $is_truthy ? "true\n" : "false\n" ) . encode( @results == 1 ? $results[0] : \@results, 0 );
}

# Setting `$|` flushes without loading a module. Golfers also use it as a switch, so it is put back.
sub flush {
    my ($handle) = @_;
    my $selected = select $handle;    ## no critic (ProhibitOneArgSelect)
    { local $| = 1 }
    select $selected;                 ## no critic (ProhibitOneArgSelect)
    return;
}

my ( $marker, $name, $wanted ) = map { line() } 1 .. 3;
open my $replies, '>&', \*STDOUT or die "stdout: $!\n";    ## no critic (RequireBriefOpen)
binmode $replies;
my $function = load($name);
while ( $at < length $input ) {
    my $arguments = decode();
    my $reply     = eval { answer( $function, $arguments, $wanted eq 'argument' ) } // "error\n" . string("$@");
    $reply = $marker . $reply;
    defined fileno STDOUT or open STDOUT, '>&', $replies or die "stdout: $!\n";
    flush($_) for \*STDOUT, scalar select;
    substr $reply, 0, syswrite( $replies, $reply ) // die("stdout: $!\n"), q{} while length $reply;
}
