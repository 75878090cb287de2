"""Models to start from. Their titles and stories are in `text/LANGUAGE/workbench.toml`."""

CLASSICS = {
    "two_dice": "faces = 6\nA, B ~ die(faces)\nP(A + B >= 9)",
    "medical_test": "base = 0.02\nIll ~ Ber(base)\nPositive ~ Ber(0.95 if Ill else 0.1)\nP(Ill | Positive)",
    "monty_hall": "Car ~ die(3)\nOpened ~ {2: Car != 2, 3: Car != 3}\nP(Car = 2 | Opened = 3)",
    "two_children": "A, B ~ Ber(1/2)\nP(A and B | A)\nP(A and B | A or B)",
    "birthdays": "n = 23\n1 - C(365, n) * n! / 365^n",
    "aces": "cards = 5\nAces ~ sum(cards, draw({1: 4, 0: 48}))\nP(Aces >= 1)",
    "ab_test": "wins = 145\nA ~ beta(1 + 120, 1 + 880)\nB ~ beta(1 + wins, 1 + 1000 - wins)\nP(B > A)",
    "alarm": "Burglary ~ Ber(0.001); Quake ~ Ber(0.002)\nAlarm ~ Ber(0.95 if Burglary else 0.3 if Quake else 0.001)\n"
    "P(Burglary | Alarm)\nP(Burglary | Alarm, Quake)",
    "unknown_coin": "heads = 7\nT ~ beta(1, 1)\nK ~ Bin(20, T)\nE[T | K = heads]",
    "which_die": "Faces ~ {4, 6, 8, 12, 20}\nRoll ~ die(Faces)\nFaces | Roll = 6",
    "many_dice": "n = 30\nM ~ mean(n, die(6))\nP(M >= 4)",
    "meeting": "wait = 15\nX, Y ~ uniform(0, 60)\nP(|X - Y| < wait)",
}
