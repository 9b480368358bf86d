def dive = ($depth += 1; dive)
$depth = 0
begin
  dive
rescue SystemStackError
  p $depth, caller.size
end
