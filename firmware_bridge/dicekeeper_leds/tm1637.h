// Four-digit TM1637 modules, all written at once: they share a clock and have a data pin each.
#pragma once

#include <Arduino.h>

#include "pins.h"

namespace tm1637 {

constexpr uint8_t WIDTH = 4;

constexpr uint8_t WRITE_IN_ORDER = 0x40;
constexpr uint8_t FIRST_DIGIT = 0xC0;
constexpr uint8_t ON_AT_QUARTER_BRIGHTNESS = 0x8A;

// The usual modules have a capacitor on each line, which their pull-up takes this long to fill.
constexpr unsigned int RISE_MICROSECONDS = 150;
constexpr unsigned int HOLD_MICROSECONDS = 10;

// Never driven high, because the chip pulls the line low to acknowledge a byte.
inline void setData(uint8_t display, bool high) {
  const uint8_t pin = TM1637_DATA_PINS[display];
  if (high) {
    pinMode(pin, INPUT_PULLUP);
  } else {
    digitalWrite(pin, LOW);
    pinMode(pin, OUTPUT);
  }
}

inline void setAllData(bool high) {
  for (uint8_t display = 0; display < MOST_DISPLAYS; display++) setData(display, high);
}

inline void setClock(uint8_t level) {
  digitalWrite(TM1637_CLOCK_PIN, level);
  delayMicroseconds(HOLD_MICROSECONDS);
}

inline void pulseClock() {
  delayMicroseconds(RISE_MICROSECONDS);
  setClock(HIGH);
  setClock(LOW);
}

inline void start() {
  setAllData(LOW);
  delayMicroseconds(HOLD_MICROSECONDS);
  setClock(LOW);
}

inline void stop() {
  setAllData(LOW);
  setClock(HIGH);
  setAllData(HIGH);
  delayMicroseconds(RISE_MICROSECONDS);
}

// Display n gets bytes[n * stride], so a stride of 0 sends them all the same byte.
inline void send(const uint8_t* bytes, uint8_t stride) {
  for (uint8_t place = 0; place < 8; place++) {
    for (uint8_t display = 0; display < MOST_DISPLAYS; display++) {
      setData(display, bitRead(bytes[display * stride], place));
    }
    pulseClock();
  }
  pulseClock();  // For the acknowledgement, which an absent display would not give.
}

inline void startWith(uint8_t command) {
  start();
  send(&command, 0);
}

inline void begin() {
  setAllData(HIGH);
  digitalWrite(TM1637_CLOCK_PIN, HIGH);
  pinMode(TM1637_CLOCK_PIN, OUTPUT);
}

// Takes WIDTH bytes for each of MOST_DISPLAYS.
inline void show(const uint8_t* segments) {
  startWith(WRITE_IN_ORDER);
  stop();
  startWith(FIRST_DIGIT);
  for (uint8_t digit = 0; digit < WIDTH; digit++) send(segments + digit, WIDTH);
  stop();
  startWith(ON_AT_QUARTER_BRIGHTNESS);
  stop();
}

}  // namespace tm1637
