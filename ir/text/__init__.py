"""The text form of TAC: a printer, and a parser that takes back whatever it prints."""
