about: A mod of Pig in which a turn's points are bounded, as in Neller and Presser's "Optimal Play of the Dice Game Pig".
actions:
  roll:
    refuse:
      home: { if: player.score + points >= target, say: Hold. }
bots:
  twenty: [{ action: hold, if: enough }, { action: roll }]
