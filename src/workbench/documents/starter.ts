/** What a new analysis starts as. */
export const STARTER = `title "My rule"
note "With {dice} {dice|die|dice}, a volley scores at least one hit {any_hit} of the time."

# Inputs become sliders, menus and switches.
input dice = 4 in 1..10 "Dice rolled"
input to_hit = 5 in 2..6 "Score needed"

# One play of the rule. Try changing d6 to d10.
output hits = count((dice)d6 >= to_hit) "Hits"

# Questions about all plays.
ask any_hit = chance(hits >= 1) "At least one hit"
ask average = mean(hits) "Hits on average"
sweep any_hit over dice "More dice, better odds"
`;
