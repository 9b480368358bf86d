p ENV.keys & %w[GOLFCHECK_WARM RUBYOPT], $?, $!, $., $_, $~, $;, $,, $/, $\, $VERBOSE
p $0 == __FILE__, ARGV, Dir.children('.')
system 'echo "${GOLFCHECK_WARM-unset} ${RUBYOPT-unset}"'
