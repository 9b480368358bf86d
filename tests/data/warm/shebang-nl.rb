#!ruby -nl -rset
BEGIN { p $\, $-l, $LOADED_FEATURES.last(2) }
print $_.bytesize
