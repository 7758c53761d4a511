# yaml-language-server: $schema=../../schemas/pie-fair.schema.json
format: 1
title: Pie Fair
about: >-
  Two to five bakers each pick a card at once, and pass the rest to the left. Apple, flour and butter bake
  themselves into a pie, which wins 7 cheers. The most cheers after two rounds of five picks wins.

enums:
  Ingredient: [apple, flour, butter]

kinds:
  Card:
    table: cards
    fields:
      icon: text
      text: text
      copies: int # in the deck
      gives: map of Ingredient to int
      cheers: { type: dice, default: 0 }
      shy: { type: bool, default: false } # does nothing if two bakers pick it at once
      per_leftover: { type: int, default: 0 } # cheers for each ingredient in the pantry
      per_pie: { type: int, default: 0 } # cheers for each later pie
      scraps: map of Ingredient to int # gained for each later pie of the baker on the left
  Baker:
    table: chairs
    fields:
      hand: { type: list of Card, seen_by: self }
      stall: list of Card # every card picked, the latest last
      pantry: map of Ingredient to int
      cheers: { type: int, default: 0 }
    rules:
      left: bakers[(bakers.index(self) + 1) % players]
      right: bakers[bakers.index(self) - 1]
      leftovers: sum(pantry[i] for i in Ingredient)

data:
  cards: cards.csv
  chairs: { Red: {}, Blue: {}, Green: {}, Gold: {}, Plum: {} }

state:
  players: { start: 3, min: 2, max: 5, ask: "How many bakers, from 2 to 5?" }
  recipe: { type: map of Ingredient to int, start: { apple: 1, flour: 1, butter: 1 } }
  pie_cheers: 7
  picked: false # true from when the picks are in until they have been played

rules:
  bakers: "[b for b in chairs][:players]" # the chairs that are taken
  deck: "[c for c in cards for i in range(c.copies)]"
  winners: leaders(bakers, it.cheers)

seats: bakers
turn: bakers # a list, so all pick at once, and each pick is sealed until the last is in
score: it.cheers - max(b.cheers for b in bakers if b != it)

guess: # a searching bot imagines any cards in the other hands
  do:
    - for: b in bakers
      if: b != it
      do: ["b.hand = shuffled(deck)[:len(b.hand)]"]

opening:
  say: A pie takes {recipe}, and wins {pie_cheers} cheers. The most cheers after ten picks wins.

actions:
  pick:
    help: Keep a card, and pass the rest to your left
    takes:
      card: { type: Card, from: mover.hand, say: That card is not in your hand. }
    do:
      - mover.hand.remove(card)
      - mover.stall.append(card)
      - picked = true
  reveal: # every pick is on its stall before any is played, so the order of the seats does not matter
    auto: picked
    let: { passed: "[b.right.hand for b in bakers]" }
    do:
      - picked = false
      - for: b, hand in zip(bakers, passed)
        do: ["play(b, b.stall[-1])", b.hand = hand]
  deal: # the last card of a hand would be no choice, so it is shuffled back with all the others
    auto: len(bakers[0].hand) <= 1
    let: { pile: shuffled(deck) }
    do:
      - for: b in bakers
        do: ["b.hand = [pile.pop(0) for i in range(6)]"]
    say: Each baker is dealt six cards.

routines:
  play:
    takes: { baker: Baker, card: Card }
    outcomes:
      clash:
        if: card.shy and any(b.stall[-1] == card for b in bakers if b != baker)
        say: "{baker} picks {card.icon} {card}, but is not the only one, and wins nothing."
      played:
        do:
          - let: { won: roll(card.cheers) + card.per_leftover * baker.leftovers }
          - baker.cheers += won
          - say: "{baker} picks {card.icon} {card}.{f' Wins {won}.' if won > 0 else f' Pays {-won}.' if won < 0 else ''}"
          - gain(baker, card.gives)
  gain:
    takes: { baker: Baker, goods: map of Ingredient to int }
    do:
      - for: i in Ingredient
        do: ["baker.pantry[i] += goods[i]"]
      - while: all(baker.pantry[i] >= recipe[i] for i in Ingredient)
        do: [bake(baker)]
  bake:
    takes: { baker: Baker }
    let: { won: pie_cheers + sum(c.per_pie for c in baker.stall) }
    do:
      - for: i in Ingredient
        do: ["baker.pantry[i] -= recipe[i]"]
      - baker.cheers += won
    say: "{baker} bakes a pie 🥧 for {won} cheers!"
  fetch:
    takes: { baker: Baker, pet: Card }
    do:
      - say: "{baker}'s {pet.icon} {pet} fetches {pet.scraps}."
      - gain(baker, pet.scraps)

triggers:
  scraps: # a scrap can finish another pie, which drops more scraps. No pet fetches apples, so the chain ends.
    after: bake
    do:
      - for: pet in baker.right.stall
        if: pet.scraps != ''
        do:
          - later: fetch(baker.right, pet)

views:
  hand:
    help: Read the cards that you can pick from
    do:
      - for: c in it.hand
        say: "{c.icon} {c}: {c.text}"
  stalls:
    help: Show each baker's cheers, pantry and cards
    do:
      - for: b in bakers
        say: >-
          {b}: cheers {b.cheers}, with {'an empty pantry' if b.pantry == '' else str(b.pantry)}.
          Passes to {b.left}. {''.join(c.icon for c in b.stall)}

endings:
  judged:
    if: len(bakers[0].stall) == 10 and not picked
    winner: winners
    do:
      - for: b in bakers
        say: "{b} ends with {b.cheers}."
    say: The prize goes to {' and '.join(winners)}!

layout:
  cheers:
    for: b in bakers
    text: "{b}: {b.cheers} 👏"
  how_to_play:
    title: How to play
    folded: true
    text: |
      All the bakers pick one card from their hands at once, and pass the rest to the left. A new hand is dealt after five picks.

      Cards bring ingredients or cheers. Whenever your pantry holds {recipe}, they bake themselves into a pie, which wins {pie_cheers} cheers.

      The baker with the most cheers after ten picks wins.
  pantry:
    text: "🥧 {', '.join(f'{i} {it.pantry[i]}/{recipe[i]}' for i in Ingredient)}"
  hand:
    title: Pick {len(it.stall) + 1} of 10
    if: len(it.stall) < 10
    cards: it.hand
    face: { title: "{card}", icon: "{card.icon}", text: "{card.text}" }
  stalls:
    for: b in bakers
    if: len(b.stall) > 0
    title: "{b}'s stall{', on your left' if b == it.left else ''}"
    text: "{' '.join(c.icon for c in b.stall)}\nPantry: {'empty' if b.pantry == '' else b.pantry}"
