# yaml-language-server: $schema=../../schemas/pie-fair.schema.json
rules:
  time_left: (9 - len(bakers[0].stall)) / 9 # 1 at the first pick, and 0 at the last
  promise: "[0, 0.2 * time_left, 0.6 * time_left, 1]" # the share of a pie that 0, 1, 2 or 3 of its ingredients are worth
  pies: # how many pies the pantry would promise, with this card's ingredients
    takes: { baker: Baker, card: Card }
    value: >-
      sum(promise[sum(1 for i in Ingredient if baker.pantry[i] + card.gives[i] >= n * recipe[i])] for n in [1, 2, 3])

bots:
  granny: # picks the card that promises most cheers. A few trial rolls tell her what its dice are worth.
    - action: pick
      best: >-
        pie_cheers * pies(mover, card)
        + time_left * (1.5 * card.per_pie + sum(3 * card.scraps[i] for i in Ingredient if mover.pantry[i] < 2))
        + card.per_leftover * mover.leftovers
        + sum(roll(card.cheers) for n in range(10)) / (10 + 2 * players if card.shy else 10)
