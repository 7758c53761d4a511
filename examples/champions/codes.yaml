about: Says only what the driver prints, which is a result code from Game.java, the treasury, and whether the ruler is defeated.
requires: [sandbox]

rules:
  standing: f'treasury {treasury}{", defeated" if defeated else ""}'

opening:
  say: "{standing}"

actions:
  hire:
    say: "result 0, {standing}"
    refuse:
      not_for_hire: { say: "result 1, {standing}" }
      too_poor: { say: "result 2, {standing}" }
  discharge:
    say: "result 0, {standing}"
    refuse:
      dead: { say: "result 1, {standing}" }
      not_in_army: { say: "result 2, {standing}" }
  meet:
    outcomes:
      won: { say: "result 0, {standing}" }
      lost: { say: "result 1, {standing}" }
      no_champion: { say: "result 2, {standing}" }

messages:
  bad_argument: "result -1, {standing}"

# The driver prints nothing else, so the rest of the game's text goes.
triggers: null
views: null
state: { ruler: null }
kinds:
  Champion: { rules: { summary: null } }
  Challenge: { rules: { summary: null } }
