# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: practise and upstage go by their amounts, and upstage by hand_size, whatever those are.
game: deck-builder
given:
  state: { hand_size: 2 }
  overrides:
    Card.dealt: 0
    cards.Apprentice.dealt: 1
    cards.Heckler.dealt: 1
    effects.5.amount: 2
    effects.9.amount: 1
    effects.10.amount: 3
steps:
  - play Apprentice
  - play Heckler
  - discard Heckler
  - stalls
ending: none
