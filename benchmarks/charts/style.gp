# What all the charts share. They have a background of their own, so that they read on dark pages.
svg(width, height) = sprintf( \
  "set terminal svg size %d,%d font 'sans-serif,14' background 'white' noenhanced", width, height)

# Data for `plot`: a line for each benchmark whose name matches, with three columns: the first
# group of the pattern, its second, and the figure.
medians(pattern, figure) = sprintf( \
  "< jq -rn 'env.MEDIANS | fromjson | sort_by(.family_index)[] | . as $row | .name | match(\"^%s/iterations\") | [.captures[0].string // 0, .captures[1].string // 0, $row.%s] | @tsv'", \
  pattern, figure)

# Okabe and Ito's colours, which the colour-blind can tell apart, each with a mark of its own.
set linetype 1 linecolor "#D55E00" linewidth 2 pointtype 7
set linetype 2 linecolor "#E69F00" linewidth 2 pointtype 4
set linetype 3 linecolor "#CC79A7" linewidth 2 pointtype 8
set linetype 4 linecolor "#56B4E9" linewidth 2 pointtype 12
set linetype 5 linecolor "#009E73" linewidth 2 pointtype 2
set linetype 6 linecolor "#0072B2" linewidth 2 pointtype 5
set linetype 7 linecolor "#000000" linewidth 2 pointtype 6
set linetype 8 linecolor "#888888" linewidth 2 pointtype 10
set pointsize 0.7
set border 3
set tics nomirror
set grid ytics linecolor "#dddddd" linetype 1 linewidth 0.5
set style fill solid 1 noborder
