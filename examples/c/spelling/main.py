"""toyc --shared spelling.toy && python main.py"""

from ctypes import CDLL, c_char_p, c_int32, c_size_t, c_void_p, string_at

library = CDLL("./libspelling.so")
library.distances.argtypes = [c_char_p, c_void_p, c_size_t]
library.suggest.restype = c_void_p  # As a c_char_p it would be copied, and could not be freed.
library.spelling_free.argtypes = [c_void_p]


def suggest(word: str, most: int) -> str | None:
    address = library.suggest(word.encode(), most)
    try:
        return string_at(address).decode() if address else None
    finally:
        library.spelling_free(address)


library.learn(b"parser compiler linker")
found = (c_int32 * 3)()
library.distances(b"linter", found, len(found))
print(*found)
for typed in ("compyler", "banana"):
    print(f"{typed}: {suggest(typed, 2) or 'no idea'}")
