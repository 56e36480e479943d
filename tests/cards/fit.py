"""Reads `pdftotext -bbox` of an A4 sheet, and prints the words in each card's text box, run together.

Fails if any word crosses the frame of its card.
"""
import html
import re
import sys

POINT = 25.4 / 72
cards = [[] for _ in range(9)]
for *box, word in re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', sys.stdin.read()):
    left, top, right, bottom = (float(n) * POINT for n in box)
    column, x = divmod(left - (210 - 3 * 63.5) / 2, 63.5)
    row, y = divmod(top - (297 - 3 * 88.9) / 2, 88.9)
    assert 3.6 < x and x + right - left < 63.5 - 3.6, f"{word} is outside its frame"
    if 18.5 < y and y + bottom - top < 78 and not re.fullmatch("[A-Z]{4,}", word):
        cards[int(row * 3 + column)].append((round(bottom, 1), left, html.unescape(word)))
for words in cards:
    print("".join(word for _, _, word in sorted(words)))
