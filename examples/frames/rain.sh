#!/bin/sh
# Rain fills a pond. It draws in place and in colour, as programs for a terminal do.
printf '\033[2J'
for step in $(seq 0 23); do
    awk -v step="$step" 'BEGIN {
        printf "\033[HStep %d\n", step
        for (y = 0; y < 14; y++) {
            for (x = 0; x < 32; x++) {
                if (y >= 13 - int(step / 4)) printf "\033[34m~"
                else if ((y - step + x * x * 7 % 23 + 48) % 12 == 0) printf "\033[36m*"
                else printf "\033[0m."
            }
            print "\033[0m"
        }
    }'
    sleep 0.08
done
