# yaml-language-server: $schema=../../schemas/kuhn-poker.schema.json
format: 1
title: Kuhn poker
about: Three cards, one each, and one bet. The higher card takes the pot, unless its holder folds.

kinds:
  Card:
    table: cards
    fields:
      rank: int
  Player:
    table: players
    fields:
      rival: Player
      card: { type: Card, default: none, seen_by: self } # a secret from the rival
      stake: { type: int, default: 1 } # each has put in one chip before the deal

data:
  cards:
    Jack: { rank: 1 }
    Queen: { rank: 2 }
    King: { rank: 3 }
  players:
    Ann: { rival: Bob }
    Bob: { rival: Ann }

state:
  deck: { type: list of Card, seen_by: none } # after the deal, the card that is left
  player: { type: Player, start: Ann } # whose turn it is
  checked: false # whether the rival has checked
  taker: { type: Player, start: none } # who takes the pot, once that is settled

turn: player

# The chips that the seat `it` has won. The two scores add up to 0, so the bot `best` can play itself.
score: 0 if taker is none else it.rival.stake if taker == it else -it.stake

rules:
  faces_bet: player.stake < player.rival.stake
  shown_down: taker is not none and player.stake == player.rival.stake

# The bot `search` imagines the rival's card with this. The bot `best` does not need it.
guess:
  do:
    - deck = shuffled([c for c in cards if c != it.card])
    - it.rival.card = deck.pop()

opening:
  do:
    - deck = shuffled(cards)
    - for: p in players
      do:
        - p.card = deck.pop()
        - say: "{p}, you hold the {p.card}."
          to: p

routines:
  showdown:
    do:
      - for: p in players
        say: "{p} shows the {p.card}."
      - taker = best(players, it.card.rank)

actions:
  check:
    help: Bet nothing
    refuse:
      must_answer: { if: faces_bet, say: There is a bet. Call or fold. }
    do:
      - say: "{player} checks."
      - if: checked
        do:
          - showdown()
        else:
          - checked = true
          - player = player.rival

  bet:
    help: Add one chip
    refuse:
      must_answer: { if: faces_bet, say: There is a bet. Call or fold. }
    do:
      - player.stake += 1
      - say: "{player} bets."
      - player = player.rival

  call:
    help: Match the bet
    refuse:
      no_bet: { if: not faces_bet, say: There is no bet. Check or bet. }
    do:
      - player.stake += 1
      - say: "{player} calls."
      - showdown()

  fold:
    help: Give up the pot
    refuse:
      no_bet: { if: not faces_bet, say: There is no bet. Check or bet. }
    do:
      - taker = player.rival
    say: "{player} folds."

endings:
  won:
    if: taker is not none
    winner: taker
    say: "{taker} takes the pot of {taker.stake + taker.rival.stake}, and gains {taker.rival.stake}."

bots:
  honest: # never bluffs, and never calls a bluff
    - { action: bet, if: "player.card == cards['King']" }
    - { action: call, if: "player.card == cards['King']" }
    - action: check
    - action: fold

layout:
  pot:
    text: "🪙 Pot: {it.stake + it.rival.stake}, of which you put in {it.stake}"
  cards:
    title: "{f'Your card, and that of {it.rival}' if shown_down else 'Your card'}"
    cards: "[it.card, it.rival.card] if shown_down else [it.card]"
    face:
      title: "{card}"
      icon: "{'👑' if card.rank == 3 else '👸' if card.rank == 2 else '💂'}"
      text: "{'Beats both others' if card.rank == 3 else 'Beats only the Jack' if card.rank == 2 else 'Beats nothing'}"
  how_to_play:
    title: How to play
    folded: true
    text: |
      There are three cards: Jack, Queen and King, from low to high. Each player puts one chip in the pot, and is dealt one card in secret.

      Check to add nothing, or bet one more chip. Against a bet, call to match it, or fold and give up the pot.

      After two checks or a call, the higher card takes the pot. A bet on a low card may bluff your rival out.
