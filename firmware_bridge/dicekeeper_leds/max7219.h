// Eight-digit MAX7219 modules in a chain, the first player's nearest to the board.
#pragma once

#include <Arduino.h>

#include "pins.h"

namespace max7219 {

constexpr uint8_t WIDTH = 8;

enum Register : uint8_t {
  LEFTMOST_DIGIT = 0x08,
  DECODE_MODE = 0x09,
  INTENSITY = 0x0A,
  SCAN_LIMIT = 0x0B,
  RUNNING = 0x0C,
  LAMP_TEST = 0x0F,
};

// Writes one register of every chip: display n gets values[n * stride]. The whole chain is
// always filled, or a chip beyond the last player would repeat its neighbour.
inline void write(uint8_t address, const uint8_t* values, uint8_t stride) {
  digitalWrite(MAX7219_LOAD_PIN, LOW);
  for (uint8_t display = MOST_DISPLAYS; display-- > 0;) {
    shiftOut(MAX7219_DATA_PIN, MAX7219_CLOCK_PIN, MSBFIRST, address);
    shiftOut(MAX7219_DATA_PIN, MAX7219_CLOCK_PIN, MSBFIRST, values[display * stride]);
  }
  digitalWrite(MAX7219_LOAD_PIN, HIGH);
}

inline void configure(Register address, uint8_t value) { write(address, &value, 0); }

// Frames hold segment A in bit 0 and G in bit 6, and this chip wants them the other way round.
inline uint8_t inChipOrder(uint8_t segments) {
  uint8_t reordered = segments & 0x80;
  for (uint8_t segment = 0; segment < 7; segment++) {
    if (bitRead(segments, segment)) bitSet(reordered, 6 - segment);
  }
  return reordered;
}

inline void begin() {
  digitalWrite(MAX7219_LOAD_PIN, HIGH);
  pinMode(MAX7219_LOAD_PIN, OUTPUT);
  pinMode(MAX7219_DATA_PIN, OUTPUT);
  pinMode(MAX7219_CLOCK_PIN, OUTPUT);
}

// Takes WIDTH bytes for each of MOST_DISPLAYS.
inline void show(const uint8_t* segments) {
  for (uint8_t digit = 0; digit < WIDTH; digit++) {
    uint8_t column[MOST_DISPLAYS];
    for (uint8_t display = 0; display < MOST_DISPLAYS; display++) {
      column[display] = inChipOrder(segments[display * WIDTH + digit]);
    }
    write(LEFTMOST_DIGIT - digit, column, 1);
  }
  // Every time, since a chip forgets these when its power dips.
  configure(LAMP_TEST, 0);
  configure(DECODE_MODE, 0);
  configure(SCAN_LIMIT, WIDTH - 1);
  configure(INTENSITY, 1);
  configure(RUNNING, 1);
}

}  // namespace max7219
