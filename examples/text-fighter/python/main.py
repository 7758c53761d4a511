"""Simple Text Fighter in Python. It needs rolls.py from the stand-ins."""

from itertools import count

import rolls

power = {"Ho Yin": 100, "Justin": 100}


def show():
    for name, left in power.items():
        print(f"  {name:<8}{left:>5}")


for number in count(1):
    print(f"ROUND #{number}")
    show()
    stake = abs(power["Justin"] - power["Ho Yin"]) or 1
    winner, loser = ("Justin", "Ho Yin") if rolls.chance(0.5) else ("Ho Yin", "Justin")
    power[winner] += stake
    power[loser] -= stake
    print(f"Justin strikes, and {winner} prevails.")
    if power[loser] < 0:
        break
print(f"{loser} is no more. Thank you for watching!")
show()
