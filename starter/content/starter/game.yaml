# yaml-language-server: $schema=../../schemas/starter.schema.json
format: 1
title: Three Caves
about: Bring home 20 gold before your torches run out.

kinds:
  Cave:
    table: caves
    fields:
      gold: { type: int, min: 0 }
      danger: { type: int, min: 0, max: 6 } # a roll of this or less finds nothing

data:
  caves:
    Shallow: { gold: 3, danger: 1 }
    Winding: { gold: 6, danger: 3 }
    Deep: { gold: 15, danger: 5 }

state:
  purse: 0
  torches: 6

opening:
  say: "Find 20 gold. Torches: {torches}."

actions:
  explore:
    help: Burn a torch to search a cave
    takes: { cave: Cave }
    let:
      roll: randint(1, 6)
    do:
      - torches -= 1
    outcomes:
      found:
        if: roll > cave.danger
        do:
          - purse += cave.gold
        say: "You roll {roll} and find {cave.gold} gold. Purse: {purse}."
      nothing:
        say: "You roll {roll} and find nothing."

views:
  status:
    help: Show your gold and torches
    say: "Purse: {purse}. Torches: {torches}."

endings:
  rich:
    if: purse >= 20
    winner: "'You'" # a formula, so the text has quotes of its own
    say: You go home rich.
  dark:
    if: torches == 0
    say: Your last torch goes out.

layout: # what a player sees in the page
  supplies:
    text: "💰 {purse} of 20 gold   🔥 {torches} left"
  caves:
    title: Choose a cave
    cards: caves
    face:
      title: "{card}"
      icon: ⛰️
      text: Roll over {card.danger} to find {card.gold} gold.
  how_to_play:
    title: How to play
    folded: true
    text: |
      Each search burns a torch and rolls one die. Richer caves need higher rolls.

      Find 20 gold before your torches run out.
