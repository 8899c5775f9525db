// The players' digit displays, of either kind.
#pragma once

#include <Arduino.h>

#include "max7219.h"
#include "tm1637.h"

namespace digits {

enum Kind : uint8_t { NONE, TM1637, MAX7219 };

constexpr uint8_t MOST_BYTES = MOST_DISPLAYS * max7219::WIDTH;
constexpr uint8_t DASH = 0x40;
constexpr unsigned long REFRESH_EVERY_MS = 1000;

static uint8_t shown[MOST_BYTES];
static Kind shownKind = NONE;
static bool showingDashes = false;
static unsigned long shownAt = 0;

inline uint8_t width(Kind kind) {
  return kind == TM1637 ? tm1637::WIDTH : kind == MAX7219 ? max7219::WIDTH : 0;
}

inline void fillBothKinds(uint8_t segments) {
  memset(shown, segments, MOST_BYTES);
  tm1637::show(shown);
  max7219::show(shown);
}

inline void begin() {
  tm1637::begin();
  max7219::begin();
}

// On both kinds, because a board without a host does not know which is wired.
inline void showDashes() {
  fillBothKinds(DASH);
  showingDashes = true;
}

// Takes width(kind) bytes for each of `count` displays, and blanks the others.
inline void show(Kind kind, uint8_t count, const uint8_t* segments) {
  if (showingDashes || kind != shownKind) fillBothKinds(0);
  showingDashes = false;
  shownKind = kind;

  uint8_t wanted[MOST_BYTES] = {};
  memcpy(wanted, segments, count * width(kind));
  // Writing takes longer than the rest of a frame, so unchanged digits are only refreshed.
  if (memcmp(wanted, shown, MOST_BYTES) == 0 && millis() - shownAt < REFRESH_EVERY_MS) return;
  memcpy(shown, wanted, MOST_BYTES);
  shownAt = millis();
  if (kind == TM1637) tm1637::show(shown);
  if (kind == MAX7219) max7219::show(shown);
}

}  // namespace digits
