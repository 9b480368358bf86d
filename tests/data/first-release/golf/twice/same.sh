cmp $2 $3
